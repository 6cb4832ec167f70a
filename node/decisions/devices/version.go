package devices

import (
	"regexp"
	"strconv"
	"strings"

	"tapline/storage"
	"tapline/storage/clicks"
)

var (
	anyVersion = regexp.MustCompile(`(?i)(?:^|[\s/(]|os|\bv)(\d{1,3})(?:[._](\d{1,3}))?(?:$|[^\da-z])`)

	// A kernel's version and a maker's own have longer numbers, or more of them.
	androidRelease = regexp.MustCompile(
		`(?i)^(?:android(?: os)?[ /_-]?)?(?:version |v)?(\d{1,2})(?:\.(\d)(?:\.\d)?)?l?(?:$|[ (,;/])`)
	androidAPI         = regexp.MustCompile(`(?i)\b(?:api|sdk)(?: level)?[ :-]*(\d{2})\b`)
	androidFingerprint = regexp.MustCompile(`^[^/ ]+/[^/]+/[^/:]+:(\d{1,2})[./]`)
	androidBuild       = regexp.MustCompile(`(?:^|[^A-Z\d])([A-Z][A-Z\d]{3})\.\d{6}\.\d{3}`)
)

// Since 2024 a build's first letter is its year, in which Android has two versions.
var androidByBranch = map[string]int64{
	"AP1": 14, "AP2": 14, "AD1": 14,
	"AP3": 15, "AP4": 15, "AQ3": 15, "BP1": 15, "BD4": 15,
	"BP2": 16, "BP3": 16, "BP4": 16, "BQ2": 16, "BD1": 16, "BD3": 16, "CP1": 16,
	"CP2": 17,
}

const firstAPI, lastAPI = 21, 45

// From firstAPI on. Each later level is a version.
var androidByAPI = [...]int64{5, 5, 6, 7, 7, 8, 8, 9, 10, 11, 12, 12, 13}

// ReadVersion reads an SDK's os_version, such as "17.5.1", "Version 18.1 (Build
// 22B83)" or Android's "AP4A.250105.002". What the text does not settle is nil.
func ReadVersion(platform, stated storage.Text) (major, minor *int64) {
	text := strings.TrimSpace(string(stated))
	if platform == clicks.Android || platform == "" && androidBuild.MatchString(text) {
		return androidVersion(text)
	}
	parts := anyVersion.FindStringSubmatch(text)
	if parts == nil || strings.HasPrefix(text, "Darwin") {
		return nil, nil
	}
	return number(parts[1]), number(parts[2])
}

func androidVersion(text string) (major, minor *int64) {
	if parts := androidRelease.FindStringSubmatch(text); parts != nil {
		if major = number(parts[1]); *major < firstAPI && *major > 0 {
			return major, number(parts[2])
		} else if parts[2] == "" {
			return androidOfAPI(*major), nil
		}
	}
	if parts := androidFingerprint.FindStringSubmatch(text); parts != nil {
		return number(parts[1]), nil
	}
	if parts := androidAPI.FindStringSubmatch(text); parts != nil {
		return androidOfAPI(*number(parts[1])), nil
	}
	if parts := androidBuild.FindStringSubmatch(text); parts != nil {
		return androidOfBuild(parts[1]), nil
	}
	return nil, nil
}

func androidOfAPI(level int64) *int64 {
	if level < firstAPI || level > lastAPI {
		return nil
	}
	listed := min(level-firstAPI, int64(len(androidByAPI)-1))
	return new(androidByAPI[listed] + level - firstAPI - listed)
}

func androidOfBuild(branch string) *int64 {
	if letter := branch[0]; letter >= 'O' && letter <= 'U' { // Oreo, which is 8, to Upside Down Cake
		return new(int64(letter-'O') + 8)
	}
	if version, ok := androidByBranch[branch[:3]]; ok {
		return &version
	}
	return nil
}

func number(digits string) *int64 {
	n, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		return nil
	}
	return &n
}
