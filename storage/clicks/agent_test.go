package clicks

import (
	"strings"
	"testing"

	"tapline/storage"
)

func TestAPackedAgentIsShort(t *testing.T) {
	const chrome = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Mobile Safari/537.36"
	if packed := packAgent(chrome); packed != "\x01\x13131\x0d" {
		t.Errorf("the stored format has changed: %q", packed)
	}
}

func FuzzAgentsComeBackWithSpacesForControlCharacters(f *testing.F) {
	f.Add(strings.Join(agentPhrases[:], ""))
	f.Add("Mozilla/5.0 (iPhone\tCPU\x01 여름 \xff")
	f.Fuzz(func(t *testing.T, text string) {
		want := []byte(text)
		for i, b := range want {
			if 1 <= b && b <= 31 {
				want[i] = ' '
			}
		}
		if got := UnpackAgent(packAgent(storage.Text(text))); string(got) != string(want) {
			t.Errorf("%q came back as %q", text, got)
		}
	})
}
