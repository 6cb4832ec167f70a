package clicks

import (
	"strings"
	"testing"

	"tapline/storage"
	"tapline/storage/links"
)

func TestAPackedTapIsShort(t *testing.T) {
	const chrome = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Mobile Safari/537.36"
	tap := Tap{
		UserAgent: chrome, AcceptLanguage: "de-DE,de;q=0.9,en-US;q=0.8,en;q=0.7", LinkKind: links.Permanent,
		Network: Network{IPHash: []byte("0123456789")},
	}
	if tap.pack(); tap.UserAgent != "\x01\x13131\x0d" || tap.AcceptLanguage != "\x06\x11" || tap.LinkKind != "" || string(tap.IPHash) != "01234567" {
		t.Errorf("the stored format has changed: %+v", tap)
	}
}

func FuzzHeadersComeBackWithSpacesForControlCharacters(f *testing.F) {
	var codes strings.Builder
	for code := range byte(32) {
		codes.WriteByte(code)
	}
	f.Add(string(agents.unpack(storage.Text(codes.String())) + languages.unpack(storage.Text(codes.String()))))
	f.Add("Mozilla/5.0 (iPhone\tCPU\x01 여름 \xff")
	f.Fuzz(func(t *testing.T, text string) {
		want := []byte(text)
		for i, b := range want {
			if 1 <= b && b <= 31 {
				want[i] = ' '
			}
		}
		for _, book := range []phrasebook{agents, languages} {
			if got := book.unpack(book.pack(storage.Text(text))); string(got) != string(want) {
				t.Errorf("%q came back as %q", text, got)
			}
		}
	})
}
