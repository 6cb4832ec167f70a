package clicks

import (
	"cmp"
	"strings"

	"tapline/storage"
	"tapline/storage/links"
)

// Clicks are most of a database, so four columns are stored shorter than they
// are given. All of this file is a stored format.

// Sixty-four bits tell addresses apart, and the index holds them all.
const storedHashBytes = 8

// A phrasebook stores the control character n+1 in place of its phrase n. Never
// change or reorder a phrase. Where two fit, the earlier is used.
type phrasebook struct{ packer, unpacker *strings.Replacer }

// agents packs ua_raw, which would be a third of a row.
var agents = newPhrasebook([31]string{
	"Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) ",
	"Mozilla/5.0 (Linux; Android ",
	"Mozilla/5.0 (iPhone; CPU iPhone OS ",
	"Mozilla/5.0 (iPad; CPU OS ",
	"Mozilla/5.0 (Windows NT 10.0; Win64; x64",
	"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7",
	"Mozilla/5.0 (X11; Linux x86_64",
	"Mozilla/5.0 (",
	"; wv) AppleWebKit/537.36 (KHTML, like Gecko) Version/4.0 ",
	") AppleWebKit/537.36 (KHTML, like Gecko) ",
	" like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) ",
	") AppleWebKit/605.1.15 (KHTML, like Gecko) ",
	".0.0.0 Mobile Safari/537.36",
	" Mobile Safari/537.36",
	" Safari/537.36",
	" Mobile/15E148 Safari/604.1",
	"Mobile/15E148",
	" Safari/60",
	"Chrome/",
	"Version/",
	"SamsungBrowser/",
	" Build/",
	"Android",
	"; Mobile; rv:",
	") Gecko/",
	" Firefox/",
	"CriOS/",
	" [FB_IAB/FB4A;FBAV/",
	" [FBAN/FBIOS;FBAV/",
	" Instagram ",
	"iPhone",
})

// languages packs accept_language.
var languages = newPhrasebook([31]string{
	"en-US,en;q=0.9", "en-GB,en;q=0.9", "es-ES,es;q=0.9", "es-419,es;q=0.9", "pt-BR,pt;q=0.9", "de-DE,de;q=0.9",
	"fr-FR,fr;q=0.9", "it-IT,it;q=0.9", "ru-RU,ru;q=0.9", "tr-TR,tr;q=0.9", "id-ID,id;q=0.9", "vi-VN,vi;q=0.9",
	"zh-CN,zh;q=0.9", "ko-KR,ko;q=0.9", "ja-JP,ja;q=0.9",
	",en-US;q=0.9,en;q=0.8", ",en-US;q=0.8,en;q=0.7", ",en-GB", ",en-US", ",en;q=0.9", ",en;q=0.8", "en-US", "en-GB",
	";q=0.9", ";q=0.8", ";q=0.7", ";q=0.6", ";q=0.5", ";q=0.4", ";q=0.3", ";q=0.",
})

func newPhrasebook(phrases [31]string) phrasebook {
	var pack, unpack []string
	for i, phrase := range phrases {
		code := string(rune(i + 1))
		pack, unpack = append(pack, phrase, code, code, " "), append(unpack, code, phrase)
	}
	return phrasebook{strings.NewReplacer(pack...), strings.NewReplacer(unpack...)}
}

func (b phrasebook) pack(text storage.Text) storage.Text {
	return storage.Text(b.packer.Replace(string(text)))
}

func (b phrasebook) unpack(stored storage.Text) storage.Text {
	return storage.Text(b.unpacker.Replace(string(stored)))
}

// shortHash is what a click keeps of an address's hash.
func shortHash(hash []byte) []byte { return hash[:min(len(hash), storedHashBytes)] }

// unpacked is what pack changes, as it was before.
type unpacked struct {
	userAgent, acceptLanguage, lang, referrer storage.Text
	ipHash                                    []byte
	linkKind                                  links.Kind
}

func (u *unpacked) restore(t *Tap) {
	t.UserAgent, t.AcceptLanguage, t.Lang, t.Referrer = u.userAgent, u.acceptLanguage, u.lang, u.referrer
	t.IPHash, t.LinkKind = u.ipHash, u.linkKind
}

func (t *Tap) pack() unpacked {
	before := unpacked{t.UserAgent, t.AcceptLanguage, t.Lang, t.Referrer, t.IPHash, t.LinkKind}
	t.UserAgent, t.AcceptLanguage, t.IPHash = agents.pack(t.UserAgent), languages.pack(t.AcceptLanguage), shortHash(t.IPHash)
	t.Lang, t.Referrer = BareLang(t.Lang), BareReferrer(t.Referrer)
	if t.LinkKind == links.Permanent {
		t.LinkKind = ""
	}
	return before
}

func (t *Tap) unpack() {
	t.UserAgent, t.AcceptLanguage = agents.unpack(t.UserAgent), languages.unpack(t.AcceptLanguage)
	t.LinkKind = cmp.Or(t.LinkKind, links.Permanent)
}
