package attribution

import (
	"cmp"
	"regexp"
	"strings"

	"tapline/node/decisions/devices"
	"tapline/node/decisions/useragent"
	"tapline/storage"
	"tapline/storage/installs"
)

var x86 = regexp.MustCompile(`x86|x64|amd64|i[3-6]86`)

// Describe fills in the columns of an install that follow from its report.
func Describe(install *installs.Install) {
	install.DeviceModel = Model(install.DeviceModel)
	system := cmp.Or(install.OSVersion, install.OS) // which may be "Android 14"
	install.OSMajor, install.OSMinor = devices.ReadVersion(installs.PlatformOf(install.OS), system)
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
