package visitor

import (
	"strings"
	"testing"

	"tapline/storage"
)

func FuzzAClickIDHasOneSpellingAndKeepsItsTime(f *testing.F) {
	issuer := NewClickIDs(make([]byte, 32))
	id := issuer.New(1, 1_800_000_000_000)
	for _, text := range []string{id, strings.ToUpper(id), id + "\n", id[:16] + "========", "V1StGXR8_Z5jdHi6"} {
		f.Add(text, int64(1), uint64(1_800_000_000_000))
	}
	f.Fuzz(func(t *testing.T, text string, account int64, milliseconds uint64) {
		// A second spelling would let one tap earn two installs.
		if raw, _ := decodeClickID(text); raw != nil && (clickIDEncoding.EncodeToString(raw) != text || !LooksLikeClickID(text)) {
			t.Errorf("it is read as %s", clickIDEncoding.EncodeToString(raw))
		}
		at := storage.Time(milliseconds % (1 << (8 * timeBytes)))
		issued := issuer.New(account, at)
		if got, ok := issuer.Verify(account, issued); !ok || got != at || TimeInClickID(issued) != at {
			t.Errorf("%s of %d verifies: %t, at %d", issued, at, ok, got)
		}
		// One id in four billion fits another account by chance, which a long run could meet.
		_, fitsNext := issuer.Verify(account+1, issued)
		if _, fitsPrevious := issuer.Verify(account-1, issued); fitsNext && fitsPrevious {
			t.Errorf("%s verifies for other accounts", issued)
		}
	})
}
