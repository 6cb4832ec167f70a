package routing

import (
	"fmt"
	"net/url"
	"reflect"
	"strings"
	"testing"
)

func TestATapMeansTheSameInEitherSpelling(t *testing.T) {
	toAdTo := strings.NewReplacer("dec_", "adto_", "dtg_", "adto_", "DEC_", "ADTO_")
	link := prepare(schemes, forwarding, appending, fallback("https://s.example/"))
	for _, ending := range []string{
		"?dec_deeplink=shop/9&dec_label=l&dec_campaign=c&dec_adgroup=a&dec_creative=k&dec_tracker=t&dec_referrer=ann&size=m",
		"?dec_redirect=https://a.partner.example/x", "?dec_redirect_ios=https://a.partner.example/i",
		"?dec_fallback=https://a.partner.example/f", "?dec_redirect=https://other.example/",
		"?dtg_nt=1", "?dtg_click=old&dtg_l=a/b&dtg_path=p&dec_unknown=1",
		"?a=1&amp;dec_label=l", "?DEC_Label=l", "?a=1?dec_label=l", "?dec_label%3Dl%26a%3D1", `?a=1\u0026dec_label=l`,
		"/&dec_label=l", "/%3Fdec_label=l",
	} {
		for _, agent := range []string{iPhone, chrome, windows} {
			follow := func(ending string) []any {
				_, query := ReadEnding(ending)
				visit := tap(agent, query.String())
				d := link.Route(visit)
				return []any{d.Answer, d.Location, d.Counts, link.Click(visit, &d)}
			}
			if got, want := follow(toAdTo.Replace(ending)), follow(ending); !reflect.DeepEqual(got, want) {
				t.Errorf("%s\n got %+v\nwant %+v", ending, got, want)
			}
		}
	}
	if !tap(iPhone, "", "X-Adto-No-Track: 1").NoTrack {
		t.Error("AdTo's header is not read")
	}
}

func TestEachSDKFindsItsTagsOnce(t *testing.T) {
	const stale = "adto_click=old&adto_l=a/b&dtg_click=old"
	link := prepare(schemes, interstitial, redirect(play+"&referrer=adto_click%3Dold"))
	visit := tap(chrome, stale+"&adto_deeplink="+url.QueryEscape("shop?"+stale))
	d := link.Route(visit)
	store, _ := url.Parse(d.Location)
	for _, address := range []string{d.AppURL, d.Intent, "?" + store.Query().Get("referrer")} {
		parsed, err := url.Parse(address)
		if err != nil {
			t.Fatal(err)
		}
		want := url.Values{
			"dtg_click": {"CLICK"}, "adto_click": {"CLICK"}, "dtg_l": {"orchard/pears"}, "adto_l": {"orchard/pears"},
		}
		if !reflect.DeepEqual(parsed.Query(), want) {
			t.Errorf("the app gets %s", address)
		}
	}
	copied := link.CopiedURL(tap(iPhone, stale+"&adto_label=l&long="+strings.Repeat("x", 1980)), 2048)
	if copied != link.URL+"?dtg_click=CLICK&adto_click=CLICK&adto_label=l" {
		t.Errorf("copied %s", copied)
	}
	button := link.AppButtons(visit, &d)[0].URL
	if strings.Count(button, "adto_l=") != 1 || !strings.Contains(button, "&adto_deeplink=shop") {
		t.Errorf("the QR page opens %s", button)
	}
}

func TestAClickKeepsWhatAShareAdded(t *testing.T) {
	var many, first []string
	for i := range 25 {
		many, first = append(many, fmt.Sprintf("k%02d=v", i)), append(first, fmt.Sprintf(`"k%02d":"v"`, i))
	}
	for query, want := range map[string]string{
		"product=camera&ref=u_1&ref=u_2&empty":                        `{"empty":"","product":"camera","ref":"u_1"}`,
		"utm_source=a&adto_label=b&dec_x=c&_ch=1&gclid=g&fbclid=f&=1": "",
		"long=" + strings.Repeat("x", 257) + "&long=short&bell=%07":   "",
		strings.Repeat("k", 65) + "=1&user=ann":                       `{"user":"ann"}`,
		strings.Join(many, "&"):                                       "{" + strings.Join(first[:20], ",") + "}",
	} {
		for _, link := range []*Link{prepare(), prepare(forwarding)} {
			visit := tap(iPhone, query)
			d := link.Route(visit)
			if got := SharedQuery(link.Click(visit, &d).ForwardedQuery); string(got) != want {
				t.Errorf("%s gave %s", query, got)
			}
		}
	}
	link := prepare()
	for _, visit := range []*Tap{tap(windows, "a=1"), tap(iPhone, "gclid=g&utm_source=a")} {
		d := link.Route(visit)
		if got := link.Click(visit, &d).ForwardedQuery; got != "" {
			t.Errorf("no app can use %s", got)
		}
	}
}
