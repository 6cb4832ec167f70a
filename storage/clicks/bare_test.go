package clicks

import (
	"testing"

	"tapline/storage"
)

func TestAStoredClickHasABareLanguageAndReferrer(t *testing.T) {
	for sent, want := range map[storage.Text]storage.Text{
		"https://t.co": "https://t.co", "https://al:pw@Mail.example:8443/u/alice?e=a@b.c#f": "https://mail.example:8443",
		"android-app://com.google.android.gm/": "android-app://com.google.android.gm", `http://a.example\alice`: "http://a.example",
		"news.example/alice": "news.example", "alice@example.com": "", "mailto:alice@example.com": "", "alice": "", "https://": "", "": "",
	} {
		tap := Tap{Referrer: sent}
		if tap.pack(); tap.Referrer != want {
			t.Errorf("the referrer %q is stored as %q, want %q", sent, tap.Referrer, want)
		}
	}
	for sent, want := range map[storage.Text]storage.Text{"pt_BR": "pt", "DE-x-alice": "de", "fil": "fil", "alice": "", "u42": ""} {
		tap := Tap{Lang: sent}
		if tap.pack(); tap.Lang != want {
			t.Errorf("the language %q is stored as %q, want %q", sent, tap.Lang, want)
		}
	}
}
