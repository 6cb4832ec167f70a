package linkfile

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tapline/node/frame/table"
	"tapline/storage"
	"tapline/storage/links"
)

const clean = `slug,target,label,expires_at,forward_query
fall,"https://shop.example/?ids=1,2",Größe,2027-03-25,true
aB3,https://shop.example/b,"5"" screen",2027-04-02,false
`

func read(t *testing.T, text string, options Options) (*File, []Row) {
	t.Helper()
	file, err := Open([]byte(text), options)
	if err == nil {
		err = file.Check()
	}
	if err != nil {
		t.Fatal(err)
	}
	return file, slices.Collect(file.Rows(1000))
}

func linksOf(t *testing.T, text string) (list []links.Link) {
	t.Helper()
	_, rows := read(t, text, Options{})
	for _, row := range rows {
		if row.Err != nil {
			t.Fatalf("line %d: %v", row.Line, row.Err)
		}
		list = append(list, row.Link)
	}
	return list
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := linksOf(t, clean)
	if len(want) != 2 || want[0].Target != "https://shop.example/?ids=1,2" || want[1].Slug != "aB3" || want[1].Label != `5" screen` ||
		want[1].ExpiresAt.String() != "2027-04-02T00:00:00.000Z" || !*want[0].ForwardQuery {
		t.Fatalf("got %+v", want)
	}
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(swap("1,2", "1,2", ",", "\t", "\n", "\r\n"))
		return text
	}
	for name, text := range map[string]string{
		"semicolons":      swap("1,2", "1,2", ",", ";"),
		"sep line":        "sep=;\n" + swap("1,2", "1,2", ",", ";"),
		"bom":             "\uFEFF" + clean,
		"utf-16le":        utf16(unicode.LittleEndian),
		"utf-16be":        utf16(unicode.BigEndian),
		"crlf":            swap("\n", "\r\n"),
		"cr":              swap("\n", "\r"),
		"headers":         swap("slug,target,label,expires_at", " SLUG ,Destination URL,Name,Expires-At"),
		"blank rows":      "\n,,,,\n" + swap("\n", "\n\n , ,,,\n"),
		"title":           "Link\nAll links; as of March, 2027\n\n" + clean,
		"empty columns":   swap("\n", ",,\n"),
		"spaces":          swap("1,2", "1,2", ",", ", "),
		"bare quote":      swap(`"5"" screen"`, `5" screen`),
		"header repeated": swap("aB3", "slug,target,label,expires_at,forward_query\naB3"),
		"truths":          swap("true", "YES", "false", "0"),
		"day first":       swap("2027-03-25", "25/03/2027", "2027-04-02", "02/04/2027"),
		"month first":     swap("2027-03-25", "3/25/27", "2027-04-02", "4/2/27"),
	} {
		if got := linksOf(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestCountSpellings(t *testing.T) {
	for _, text := range []string{"1200", "1,200", "1.200", "1 200", "1200.0", "1.2E+03", "１２００"} {
		if got := linksOf(t, "slug;target;clicks\na;https://a.example;"+text)[0].ClickCount; got != 1200 {
			t.Errorf("%s: got %d", text, got)
		}
	}
}

func TestAFileThatCannotBeReadNamesTheCause(t *testing.T) {
	for cause, c := range map[string]struct {
		text    string
		options Options
	}{
		"Line 2 is not text":          {text: "slug,target\nGr\xf6\xdfe,https://a.example\n"},
		"Line 1 is not text":          {text: "s\x00l\x00u\x00g\x00"},
		"no rows":                     {text: "\n,,\n"},
		"No column holds the slugs":   {text: "fall,https://a.example\n"},
		"No column holds the destina": {text: "slug,Ziel\nfall,https://a.example\n"},
		"limit of 64 MB":              {text: strings.Repeat("x", table.MaxBytes+1)},
		"limit of 500000 lines":       {text: strings.Repeat("x\n", table.MaxLines+1)},
		`no column "Ziel"`:            {clean, Options{Map: map[string]string{"Ziel": "target"}}},
		`no field "goal"`:             {clean, Options{Map: map[string]string{"label": "goal"}}},
		"Two columns":                 {clean, Options{Map: map[string]string{"label": "target", "slug": "target"}}},
	} {
		file, err := Open([]byte(c.text), c.options)
		if err == nil {
			err = file.Check()
		}
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, and want %q", err, cause)
		}
	}
}

func TestABadRowStopsNoOther(t *testing.T) {
	_, rows := read(t, `slug,target,label,expires_at
a,https://a.example,"two
lines",
b,"https://b.example,,
c,https://c.example,,
d,https://d.example/?ids=1,2,x,2027-01-01
e,https://e.example,,01/02/2027
Total
"f",https://f.example,,
Total,,,
`, Options{})
	var got []string
	for _, row := range rows {
		got = append(got, fmt.Sprintf("%d %s %v", row.Line, row.Link.Slug, row.Err))
	}
	for i, want := range []string{
		"2 a <nil>", "4  a quoted cell", "5 c <nil>", "6  the row has 5 cells",
		`7 e expires_at "01/02/2027" could be day first`, "8 Total the row has 1 of", "9 f <nil>",
		"10 Total this looks like a row of totals",
	} {
		if len(got) != 8 || !strings.HasPrefix(got[i], want) {
			t.Fatalf("got %q, and want %q", got, want)
		}
	}
}

func TestOtherServices(t *testing.T) {
	const web = "https://shop.example/p"
	everywhere := links.Settings{Inheritable: links.Inheritable{Target: web, RedirectURL: web}}
	tagged := everywhere
	tagged.Tags = []string{"a"}
	for _, c := range []struct {
		format  Format
		text    string
		dropped []string
		want    []links.Link
	}{{
		Firebase, "Short Link,link,apn,afl,ifl,st,archived,name,creation_timestamp\nhttps://x.page.link/aB3," + web + "?at=1:2,com.x,https://a.example,,Hi,true,Spring,1804170600\n",
		[]string{"apn"},
		[]links.Link{{Slug: "aB3", ArchivedAt: 1000, CreatedAt: 1804170600000, Settings: links.Settings{
			Inheritable: links.Inheritable{
				Target: web + "?at=1:2", IOSDeepLinkPath: "p?at=1:2",
				AndroidDeepLinkPath: "p?at=1:2", OGTitle: "Hi", Label: "Spring",
			},
			RoutingRules: []links.Rule{{Name: "Android", Platforms: []string{"android"}, RedirectURL: "https://a.example"}},
		}}},
	}, {
		Bitly, "Link,Custom Link,Destination URL,Tags,Engagements\ngo.example/3xY,go.example/Sale," + web + ",a,\"1,200\"\nbit.ly/4z,go.example/b," + web + ",,\n",
		[]string{},
		[]links.Link{
			{Slug: "Sale", ClickCount: 1200, Settings: tagged},
			{Slug: "3xY", Settings: tagged},
			{Slug: "b", Settings: everywhere},
		},
	}, {
		Branch, "url,channel,$fallback_url,data\nhttps://x.app.link/Q1,mail," + web + `,"{""$deeplink_path"":""p/1"",""$og_title"":""Hi"",""sku"":7}"` + "\n",
		[]string{},
		[]links.Link{{Slug: "Q1", Settings: links.Settings{Metadata: `{"sku":7}`, Inheritable: links.Inheritable{
			Target: web, IOSDeepLinkPath: "p/1", AndroidDeepLinkPath: "p/1", OGTitle: "Hi",
			UTM: links.UTM{UTMSource: "mail"},
		}}}},
	}} {
		file, _ := read(t, c.text, Options{})
		if got := linksOf(t, c.text); file.Format != c.format || !slices.Equal(file.Dropped(), c.dropped) || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %s without %q: %+v", c.format, file.Format, file.Dropped(), got)
		}
	}
}

func TestHeadersCanBeRemapped(t *testing.T) {
	file, rows := read(t, "Meine Links\nKürzel;Ziel;name\nfall;https://a.example;x\n",
		Options{Map: map[string]string{"kürzel": "slug", "Ziel": "target", "name": ""}})
	if link := rows[0].Link; len(rows) != 1 || link.Slug != "fall" || link.Target != "https://a.example" || link.Label != "" || !slices.Equal(file.Dropped(), []string{"name"}) {
		t.Errorf("got %+v", rows)
	}
}

func TestTextIsNoFormulaAndComesBackExactly(t *testing.T) {
	for _, text := range []storage.Text{"=1+1", "+49", "-x", "@a", "'=1", "''-", "'quoted'", "a;=1", "a,\"b\"\nc", "null"} {
		var file bytes.Buffer
		w, _ := NewWriter(&file)
		link := links.Link{Slug: "-a", Settings: links.Settings{Inheritable: links.Inheritable{OGDescription: text}}}
		if err := w.Write(link, ""); err != nil || w.Flush() != nil {
			t.Fatal(err)
		}
		written, _ := read(t, file.String(), Options{})
		for r := range written.Records {
			if slices.ContainsFunc(r.Cells, func(cell string) bool { return strings.IndexAny(cell, "=+-@") == 0 }) {
				t.Errorf("a formula in %q", r.Cells)
			}
		}
		if got := linksOf(t, file.String()); !reflect.DeepEqual(got, []links.Link{link}) {
			t.Errorf("%q came back as %+v", text, got)
		}
	}
}

func TestAnOversizedRowStopsNoOther(t *testing.T) {
	_, rows := read(t, "short_url,target,custom_url\n"+strings.Repeat(",", 2*table.MaxRowBytes)+"\na,https://a.example,"+strings.Repeat("b ", 5000)+"\nc,https://a.example,\n", Options{})
	if len(rows) != 3 || !errors.Is(rows[0].Err, table.ErrLongRow) || !strings.Contains(fmt.Sprint(rows[1].Err), "custom_url") || rows[2].Err != nil || rows[2].Line != 4 {
		t.Errorf("got %+v", rows)
	}
}
