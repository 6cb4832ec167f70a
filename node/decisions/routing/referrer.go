package routing

import (
	"cmp"
	"net/url"
	"strings"

	"tapline/node/decisions/spelling"
	"tapline/storage"
)

// In bytes, as the app gets it. A store or an SDK may cut a longer referrer.
const maxReferrer = 512

// utmValue is the one that a tap's click gets, before any cut.
func (l *Link) utmValue(t *Tap, i int) storage.Text {
	return cmp.Or(storage.Text(strings.TrimSpace(t.Query.Get(utmKeys[i]))), *utmFields(&l.UTM)[i])
}

// referrer is the owner's own pairs, the tags, and then each UTM value that the owner has not set
// and that fits whole. No SDK reads it, so AdTo's tags, which are for programs that do, come last.
func (l *Link) referrer(t *Tap, own Query) string {
	click, name := "dtg_click="+t.ClickID, l.nameTag().raw
	text := click + "&" + name
	if pairs := own.String(); len(pairs)+1+len(text) > maxReferrer {
		text += "&" + pairs // so that a cut spares the click id
	} else if pairs != "" {
		text = pairs + "&" + text
	}
	if t.Path != "" && l.askedRoute(t) == pathRoute(t.Path) { // for an install whose click is not stored
		if added := newPair("dtg_path", t.Path).raw; len(text)+1+len(added) <= maxReferrer {
			text += "&" + added
		}
	}
	for i, key := range utmKeys {
		value := string(l.utmValue(t, i))
		if value == "" || len(value) > maxReferrer || own.Has(key) {
			continue
		}
		if added := newPair(key, value).raw; len(text)+1+len(added) <= maxReferrer {
			text += "&" + added
		}
	}
	if added := spelling.AdTo(click) + "&" + spelling.AdTo(name); len(text)+1+len(added) <= maxReferrer {
		text += "&" + added
	}
	return url.QueryEscape(text)
}
