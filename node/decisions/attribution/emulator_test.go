package attribution

import (
	"testing"

	"tapline/storage"
	"tapline/storage/installs"
)

func TestARealX86DeviceIsNoEmulator(t *testing.T) {
	for _, c := range []struct {
		maker, model, build storage.Text
		want                bool
	}{
		{"Google", "Google Pixelbook", "", false},
		{"", "HP Chromebook x360 14c", "", false},
		{"Google", "octopus", "", false},
		{"", "octopus", "", false},
		{"Samsung", "kohaku", "", false},
		{"", "BlueStacks", "", true},
		{"", "nami_cheets", "", false},
		{"Samsung", "XE930QCA", "R120-15662.76.0", false},
		{"Google", "HPE device", "SKR1.230929.001", false},
		{"Microsoft Corporation", "Subsystem for Android(TM)", "", false},
		{"asus", "ASUS_Z00AD", "", false},

		{"Google", "sdk_gphone64_x86_64", "", true},
		{"Google", "sdk_gpc_x86_64", "R120-15662.76.0", true},
		{"Google", "Android SDK built for x86", "", true},
		{"Google", "Pixel", "", true},
		{"google", "G011A", "", true},
		{"samsung", "SM-G988N", "NRD90M", true},
		{"asus", "ASUS_Z01QD", "", true},
		{"", "", "", true},
	} {
		install := installs.Install{Launch: installs.Launch{
			OS: "android", CPUType: "x86_64", DeviceKind: "phone", IsPhysicalDevice: new(true),
			DeviceManufacturer: c.maker, DeviceModel: c.model, OSBuild: c.build,
		}}
		Describe(&install)
		if got := isEmulator(&install); got != c.want {
			t.Errorf("%+v: %v", c, got)
		}
		if install.IsPhysicalDevice = new(false); !isEmulator(&install) {
			t.Errorf("%+v is not flagged when it admits it", c)
		}
	}
}
