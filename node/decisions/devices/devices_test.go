package devices

import (
	"fmt"
	"strings"
	"testing"

	"tapline/storage"
	"tapline/storage/installs"
)

func TestModelsAreComparedHoweverTheyAreWritten(t *testing.T) {
	for want, pairs := range map[installs.Comparison][][2]string{
		installs.Agree: {
			{"iPhone16,1", "iPhone 15 Pro"}, {"iphone16,1", "iPhone16,1"}, {"iPhone16,1", "Apple iPhone 15 Pro"},
			{"iPhone14,6", "iPhone SE 3"}, {"iPhone14,6", "iPhone SE (3rd generation)"}, {"iPhone12,8", "iPhone SE 2nd Gen"},
			{"iPhone8,4", "iPhone SE"}, {"iPhone13,1", "iPhone 12 Mini"}, {"iPhone10,6", "iPhone X"},
			{"iPad13,18", "iPad 10"}, {"iPad14,8", "iPad Air 11-Inch M2"}, {"iPad8,5", "iPad Pro 12-Inch 3"},
			{"iPad6,3", "iPad Pro 9-Inch"}, {"iPad16,3", "iPad Pro 11-Inch (M4)"}, {"iPod9,1", "iPod touch 7"},
			{"iPhone40,1", "iphone40,1"}, {"iPhone 40", "iphone 40"},
			{"SAMSUNG SM-S918B", "SM-S918B"}, {"SM-S918B/DS", `"sm-s918b"`}, {"SAMSUNG-SM-G930A", "SM-G930A/G930AUCS4"},
			{"Google Pixel 8", "Pixel 8"}, {"HUAWEI VOG-L29", "VOG-L29"}, {"CUBOT_P20", "CUBOT P20"},
			{"Motorola motorola edge 40", "motorola edge 40"}, {"Redmi 9 Build/QP1A.190711.020", "Redmi 9"},
		},
		installs.Differ: {
			{"iPhone16,1", "iPhone 15 Pro Max"}, {"iPhone16,1", "iPhone 16"}, {"iPhone16,1", "iPhone16,2"},
			{"iPhone14,6", "iPhone SE 2"}, {"iPhone40,1", "iPhone16,1"}, {"iPhone40,1", "iPhone40,2"},
			{"iPhone12,1", "iPad 11"}, {"iPhone 40", "Pixel 8"},
			{"Pixel 8", "Pixel 8 Pro"}, {"Pixel 8", "Pixel 8a"}, {"SM-S918B", "SM-S918U"}, {"Honor 14", "Xiaomi 14"},
		},
		installs.Missing: {
			{"iPhone16,1", "iPhone"}, {"iPhone", "iPhone"}, {"iPad13,18", "iPad"}, {"iPhone16,1", "Unknown device"},
			{"iPhone16,1", ""}, {"K", "Pixel 8"}, {"iPhone40,1", "iPhone 40"}, {"iPhone40,1", "iPhone 15 Pro"},
			{"iPhone16,1", "iPhone Fifteen Pro"}, {"iPhone14,6", "iPhone SE"}, {"Global Nokia G22", "Nokia G22"},
		},
	} {
		for _, pair := range pairs {
			a, b := ReadModel(pair[0]), ReadModel(pair[1])
			if a.Compare(b) != want || b.Compare(a) != want {
				t.Errorf("%q: %s and %s, want %s", pair, a.Compare(b), b.Compare(a), want)
			}
		}
	}
}

func TestNoAppleModelTakesAnothersCodeOrName(t *testing.T) {
	for _, row := range appleModels {
		names := strings.Split(row.names, "|")
		for _, text := range append(strings.Fields(row.codes), names...) {
			if got := ReadModel(text); got.Name != names[0] || ReadModel(got.Key).Key != got.Key {
				t.Errorf("%s is read as %+v, want %s", text, got, names[0])
			}
		}
	}
}

func TestAStoredModelIsReadWithoutAllocating(t *testing.T) {
	for _, text := range []string{"iphone16,1", "ipad pro 12.9-inch (6th generation)", "iphone40,1", "samsung sm-s918b/ds"} {
		if n := testing.AllocsPerRun(10, func() { ReadModel(text) }); n > 0 {
			t.Errorf("%q takes %v allocations", text, n)
		}
	}
}

func TestAVersionIsRightOrUnknown(t *testing.T) {
	for platform, cases := range map[storage.Text]map[storage.Text]string{
		"android": {
			"15": "15", "8.1.0": "8.1", "12L": "12", "Android 14": "14", "android14": "14", "Android 14 (API 34)": "14",
			"Android OS 13 / API-33 (TP1A.220624.014/G781U)": "13", "API 32": "12", "SDK 36": "16", "34": "14", "28": "9",
			"AP4A.250105.002": "15", "AP2A.240905.003": "14", "AP3A.240905.015.A2": "15", "BP1A.250505.005": "15",
			"BP2A.250605.031.A3": "16", "UP1A.231005.007": "14", "UP1A.231005.007.S918BXXS3BXBD": "14",
			"TP1A.220624.014": "13", "TKQ1.221114.001 test-keys": "13", "SP1A.210812.016": "12", "PPR1.180610.011": "9",
			"sdk_gphone64_arm64-userdebug 14 UE1A.230829.036 10747587 dev-keys": "14",
			"google/shiba/shiba:14/AP2A.240905.003/12231197:user/release-keys":  "14",

			"": "", "ZP9A.330101.001": "", "CPH2451_14.0.0.600(EX01)": "", "SM-S918B": "", "S918BXXS3BXBD": "",
			"VOG-L29 12.0.0.225(C431E3R1P3)": "", "12.0.0.225(C431E3R1P3)": "", "S1RSS32.38-20-9-13": "", "67.1.A.2.220": "",
			"V14.0.5.0.TKXMIXM": "", "5.10.157-android13-4-00001-g5c7ff5dc7aac": "", "4.14.186": "", "0": "", "99": "",
			"Linux 4.9.112-perf+ #1 SMP PREEMPT Tue Nov 10 2020": "", "R120-15662.76.0 release-keys": "", "Baklava": "",
		},
		"ios": {
			"17.5.1": "17.5", "26": "26", "Version 18.1 (Build 22B83)": "18.1", "iPadOS 17.4": "17.4", "iOS18.1": "18.1",
			"18_6_2": "18.6", "22B83": "", "Darwin Kernel Version 24.1.0": "", "ios": "",
		},
		"": {"AP4A.250105.002": "15", "Version 15.1 (Build 7)": "15.1", "CPH2451_14.0.0.600(EX01)": ""},
	} {
		for text, want := range cases {
			got := ""
			if major, minor := ReadVersion(platform, text); minor != nil {
				got = fmt.Sprint(*major, ".", *minor)
			} else if major != nil {
				got = fmt.Sprint(*major)
			}
			if got != want {
				t.Errorf("%q on %q is %q, want %q", text, platform, got, want)
			}
		}
	}
}

func BenchmarkCompareModels(b *testing.B) {
	install := ReadModel("iphone16,1")
	for b.Loop() {
		install.Compare(ReadModel("iphone 15 pro"))
	}
}
