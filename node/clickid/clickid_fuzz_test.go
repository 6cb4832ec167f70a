package clickid

import (
	"strings"
	"testing"

	"tapline/storage"
)

func FuzzAClickIDHasOneSpellingAndKeepsItsTime(f *testing.F) {
	issuer := NewIssuer(make([]byte, 32))
	id := issuer.New(1, 1_800_000_000_000)
	for _, text := range []string{id, strings.ToUpper(id), id + "\n", id[:16] + "========", "V1StGXR8_Z5jdHi6"} {
		f.Add(text, int64(1), uint64(1_800_000_000_000))
	}
	f.Fuzz(func(t *testing.T, text string, account int64, milliseconds uint64) {
		// A second spelling would let one tap earn two installs.
		if raw, _ := decode(text); raw != nil && (encoding.EncodeToString(raw) != text || !HasShape(text)) {
			t.Errorf("it is read as %s", encoding.EncodeToString(raw))
		}
		at := storage.Time(milliseconds % (1 << (8 * timeBytes)))
		issued := issuer.New(account, at)
		if got, ok := issuer.Verify(account, issued); !ok || got != at || ClaimedTime(issued) != at {
			t.Errorf("%s of %d verifies: %t, at %d", issued, at, ok, got)
		}
		if _, ok := issuer.Verify(account+1, issued); ok {
			t.Errorf("%s verifies for another account", issued)
		}
	})
}
