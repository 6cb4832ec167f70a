package links

import (
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"tapline/node/frame/fields"
	"tapline/storage"
)

func FuzzAPreviewIsWhatALinkCanHold(f *testing.F) {
	f.Add([]byte(`<title> Pears &amp; plums </title><meta property="og:image" content="../a b.png">`), "text/html")
	f.Add([]byte("<meta charset=latin1><meta name=Description content='caf\xe9'>"), "")
	f.Add([]byte(`<meta name="twitter:image" content="javascript:alert(1)"><title>`+"caf\xc3"), "text/html; charset=utf-8")
	f.Add([]byte("<meta name=og:title content='a\x00b'><meta name=og:image content='?\xff'>"), "text/html; charset=utf-8")
	f.Add([]byte("<meta name=og:image content="+strings.Repeat("é", 1500)+">"), "")
	base, _ := url.Parse("https://shop.example.com/fruit/")
	f.Fuzz(func(t *testing.T, page []byte, contentType string) {
		found := parsePreview(asUTF8(page, contentType), base)
		var check fields.Check
		check.Text("title", new(storage.Text(found.Title)), maxPreviewText)
		check.Text("description", new(storage.Text(found.Description)), maxPreviewText)
		check.URL("image", new(storage.Text(found.ImageURL)))
		if err := check.Err(); err != nil || !utf8.ValidString(found.Title+" "+found.Description+" "+found.ImageURL) {
			t.Errorf("%q: %v", found, err)
		}
	})
}
