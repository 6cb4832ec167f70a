package attribution

import (
	"regexp"
	"strconv"
	"strings"

	"tapline/node/decisions/useragent"
	"tapline/storage"
	"tapline/storage/installs"
)

var (
	versionNumber = regexp.MustCompile(`\b(\d{1,3})(?:\.(\d{1,3}))?\b`)
	x86           = regexp.MustCompile(`x86|x64|amd64|i[3-6]86`)
)

// Describe fills in the columns of an install that follow from its report.
func Describe(install *installs.Install) {
	install.DeviceModel = Model(install.DeviceModel)
	install.OSMajor, install.OSMinor = Version(install.OSVersion)
	install.Lang = storage.Text(useragent.Language(string(install.Language)))
	switch cpu := strings.ToLower(string(install.CPUType)); {
	case x86.MatchString(cpu):
		install.CPUFamily = "x86"
	case strings.Contains(cpu, "arm") || strings.Contains(cpu, "aarch"):
		install.CPUFamily = "arm"
	}
	report := install.Signals
	install.Signals = installs.Signals{}
	Refresh(install, report, install.CreatedAt)
}

// Model is a device's model as taps and installs both store it.
func Model(text storage.Text) storage.Text {
	return storage.Text(strings.ToLower(strings.Trim(string(text), `" `)))
}

// Version reads the first version in text such as "Version 18.1 (Build 22B83)".
func Version(text storage.Text) (major, minor *int64) {
	parts := versionNumber.FindStringSubmatch(string(text))
	if parts == nil {
		return nil, nil
	}
	return number(parts[1]), number(parts[2])
}

func number(digits string) *int64 {
	n, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		return nil
	}
	return &n
}
