package attribution

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"tapline/storage/clicks"
	"tapline/storage/installs"
)

var (
	emulatorWord = regexp.MustCompile(`(?:^|[^a-z])(?:sdk|emulator|simulator|genymotion|virtual|gphone|pdv|avd)(?:$|[^a-z])`)

	// Chromebooks, Google Play Games on a PC, Windows itself, and the few phones that had Intel's chips.
	x86Model = regexp.MustCompile(`chrome ?(?:book|box|base|os)|cheets|pixelbook|pixel slate|` +
		`^hpe device|subsystem for android|^asus_[tz]00|^xt890`)
	computerMakers = []string{"acer", "chromium", "dell", "hp", "intel", "lenovo"}
	chromeOSBuild  = regexp.MustCompile(`(?:^|Build/)R\d{2,3}-\d{4,5}\.|\bCrOS\b|cheets`)
	chromeOSBoard  = regexp.MustCompile(`^[a-z]+$`) // many give only this as their model: octopus, nami
	noBoard        = regexp.MustCompile(`^(?:pixel|nexus|galaxy|android|phone|generic|unknown|bluestacks|nox|memu|ldplayer|mumu)$`)
)

func isEmulator(install *installs.Install) bool {
	admitsIt := install.IsPhysicalDevice != nil && !*install.IsPhysicalDevice
	if admitsIt || emulatorWord.MatchString(string(install.DeviceModel)) {
		return true
	}
	// An emulator for games poses as a real phone, but its CPU gives it away.
	return installs.PlatformOf(install.OS) == clicks.Android && install.CPUFamily == "x86" &&
		cmp.Or(install.DeviceKind, "phone") == "phone" && !isRealX86(install)
}

// isRealX86 is needed because the SDK calls a computer a phone while the app's window is narrow.
func isRealX86(install *installs.Install) bool {
	model, maker := string(install.DeviceModel), strings.ToLower(string(install.DeviceManufacturer))
	return x86Model.MatchString(model) || slices.Contains(computerMakers, maker) ||
		chromeOSBoard.MatchString(model) && !noBoard.MatchString(model) ||
		chromeOSBuild.MatchString(string(install.OSBuild)) || chromeOSBuild.MatchString(string(install.OSVersion)) ||
		chromeOSBuild.MatchString(string(install.WebUserAgent))
}
