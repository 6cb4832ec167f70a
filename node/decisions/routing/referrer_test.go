package routing

import (
	"net/url"
	"strings"
	"testing"

	"tapline/storage"
)

func TestTheStoreSeesTheCampaign(t *testing.T) {
	const tags, adTo = "dtg_click=CLICK&dtg_l=orchard/pears", "&adto_click=CLICK&adto_l=orchard/pears"
	own := func(pairs string) setup { return redirect(storage.Text(play + "&referrer=" + url.QueryEscape(pairs))) }
	long := strings.Repeat("x", maxReferrer-20)
	for _, c := range []struct {
		link        *Link
		query, want string
	}{
		{prepare(), "utm_source=flyer&utm_medium=qr&other=1", tags + "&utm_source=flyer&utm_medium=qr" + adTo},
		{prepare(fallSale), "utm_source=&utm_term=a", tags + "&utm_campaign=fall%20sale&utm_term=a" + adTo},
		{prepare(fallSale), "utm_campaign=%E5%A4%8F", tags + "&utm_campaign=%E5%A4%8F" + adTo},
		{prepare(), "utm_source=a%26dtg_click%3Dother", tags + "&utm_source=a%26dtg_click%3Dother" + adTo},
		{prepare(own("utm_source=own&k=v")), "utm_source=flyer&utm_medium=qr", "utm_source=own&k=v&" + tags + "&utm_medium=qr" + adTo},
		{prepare(), "utm_source=" + long + "&utm_medium=qr", tags + "&utm_medium=qr" + adTo},
		{prepare(own("k=" + long)), "utm_medium=qr", tags + "&k=" + long},
		{prepare(), "utm_source=" + long[:450], tags + "&utm_source=" + long[:450]},
	} {
		store, err := url.Parse(c.link.Route(tap(firefox, c.query)).Location)
		if err != nil {
			t.Fatal(err)
		}
		if got := store.Query()["referrer"]; len(got) != 1 || got[0] != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.query, got, c.want)
		}
	}
}

func TestAnIntentsFallbackHasTheCampaignToo(t *testing.T) {
	want := url.QueryEscape(play + "&" + decTogReferrer + "%26utm_source%3Dflyer" + adToTags)
	if got := prepare(schemes).Route(tap(chrome, "utm_source=flyer")).Location; !strings.Contains(got, want+";end") {
		t.Errorf("no %s in %s", want, got)
	}
}
