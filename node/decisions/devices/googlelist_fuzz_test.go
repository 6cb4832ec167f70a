package devices

import (
	"maps"
	"strings"
	"testing"
	"unicode/utf16"
)

func FuzzADeviceListGivesTidyNamesWhateverItsEncoding(f *testing.F) {
	f.Add("Google,Pixel 8,shiba, Pixel 8 \r\nSamsung,\"Galaxy, S\",a,SM-1\r\nSamsung,Other,b,sm-1\r\n")
	f.Add("a,,b,c\nshort\nTV,55\" Bravia,\xff,É\n")
	f.Fuzz(func(t *testing.T, rows string) {
		file := strings.Join(deviceListHeader, ",") + "\n" + strings.ToValidUTF8(rows, "?")
		wide := []byte{0xff, 0xfe} // Google publishes UTF-16
		for _, unit := range utf16.Encode([]rune(file)) {
			wide = append(wide, byte(unit), byte(unit>>8))
		}
		names, _, err := readNames([]byte(file))
		if same, _, failed := readNames(wide); !maps.Equal(same, names) || (err == nil) != (failed == nil) {
			t.Errorf("UTF-8 gives %q, %v, and UTF-16 %q, %v", names, err, same, failed)
		}
		for model, name := range names {
			if name == "" || name != strings.TrimSpace(name) || model != strings.ToLower(strings.TrimSpace(model)) {
				t.Errorf("%q is called %q", model, name)
			}
		}
	})
}
