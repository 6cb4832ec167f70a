package partners_test

import (
	"net/http"
	"path"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/storage/accounts"
	"tapline/testenv/pagetest"
	"tapline/testenv/reporttest"
)

type object = map[string]any

// start gives the agency the links pears, which has earned 12.34, and quiet. Plums has earned 56.78.
func start(t *testing.T) (reporttest.Orchard, *pagetest.Client) {
	t.Parallel()
	o := reporttest.Start(t)
	o.Owner.Put("links/pears", `{"tags":["Agency","secret-tag"],"label":"secret-label"}`).Want(http.StatusOK)
	o.Owner.Put("links/plums", `{"tags":["agency-2"]}`).Want(http.StatusOK)
	o.Owner.Post("links", `{"slug":"quiet","tags":["agency"]}`).Want(http.StatusCreated)
	o.Owner.Post("links", `{"slug":"secret-link","tags":["ａｇｅｎｃｙ"]}`).Want(http.StatusCreated)
	o.Tap("pears", reporttest.Began.AddDate(0, 0, -1), "DE")
	for i, sale := range []struct {
		slug   string
		amount float64
	}{{"pears", 12.34}, {"plums", 56.78}} {
		install := o.Install("secret-phone-"+sale.slug, o.Tap(sale.slug, reporttest.Began.Add(-time.Hour), "DE"))
		o.Send(install, reporttest.Purchase(i, sale.amount))
	}
	o.Send(o.Install("organic-phone", ""), reporttest.Purchase(2, 56.78))
	o.Settle()
	return o, pagetest.NewClient(o.Node)
}

func share(o reporttest.Orchard, settings object) (id, address string) {
	made := o.Owner.Post("partner-pages", settings).Want(http.StatusCreated)
	return made.Field("id"), strings.TrimPrefix(made.Field("url"), o.Hosts.Web)
}

func wantFile(t *testing.T, file pagetest.Page, lines ...string) {
	t.Helper()
	if want := "\uFEFF" + strings.Join(lines, "\r\n") + "\r\n"; file.Body != want {
		t.Errorf("got the file\n%s\nwant\n%s", file.Body, want)
	}
}

func TestAPartnerSeesTheirTagAlone(t *testing.T) {
	o, partner := start(t)
	_, address := share(o, object{"tag": "AGENCY", "name": "<b>Spring</b>", "show_revenue": true})
	for _, query := range []string{"", "?tag=agency-2", "?tag=-agency&link=plums", "?filter_by=tag&filter_value=agency-2", "?by=country"} {
		partner.Get(address+query).Says(http.StatusOK, "pears", "quiet", "12.34", "50%").Omits("plums", "56.78", "secret", "<b>Spring", "Filter")
		wantFile(t, partner.Get(address+"/figures.csv?by=link&group_by=city&event=cost&"+strings.TrimPrefix(query, "?")),
			"link,clicks,installs,conversion,leads,revenue,currency", "pears,2,1,50,0,12.34,EUR")
	}
	wantFile(t, partner.Get(address+"/figures.csv?start=2030-03-11&end=2030-03-12&compare=previous"),
		"time,clicks,installs,conversion,leads,revenue,currency", "2030-03-11,1,0,0,0,0,EUR", "2030-03-12,1,1,100,0,12.34,EUR")
	partner.Get(address+"?range=yesterday").Says(http.StatusOK, "pears").Omits("12.34")
	partner.Get(address + "?range=soon").Want(http.StatusBadRequest)

	o.Owner.Put("links/pears", `{"tags":null}`).Want(http.StatusOK)
	partner.Get(address).Says(http.StatusOK, "quiet").Omits("pears", "12.34")
}

func TestRevenueIsHiddenUnlessItIsChosen(t *testing.T) {
	o, partner := start(t)
	_, address := share(o, object{"tag": "agency"})
	for _, query := range []string{"", "?chart=revenue", "?sort=-revenue&event=revenue&show_revenue=true"} {
		partner.Get(address+query).Says(http.StatusOK, "pears").Omits("12.3", "Revenue")
	}
	wantFile(t, partner.Get(address+"/figures.csv?by=link&event=revenue"), "link,clicks,installs,conversion,leads", "pears,2,1,50,0")
}

func TestAPagesLife(t *testing.T) {
	o, partner := start(t)
	for _, tag := range []any{nil, " ", "a,b", "(none)", "(Organic)", strings.Repeat("a", 101)} {
		o.Owner.Post("partner-pages", object{"tag": tag}).WantInvalid("tag")
	}
	id, address := share(o, object{"tag": "agency"})
	for _, answer := range []pagetest.Page{partner.Get(address), partner.Get(address + "/figures.csv"), partner.Get(address + "0")} {
		for name, want := range map[string]string{"Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex", "Cache-Control": "no-store"} {
			if got := answer.Header.Get(name); got != want {
				t.Errorf("%s is %q", name, got)
			}
		}
	}
	listed := o.Owner.Get("partner-pages").Has("data.0.name", "agency").Has("data.0.show_revenue", false).Body
	if stored := o.Lines("token_hash; name", "partner_pages"); strings.Contains(listed+stored[0]+o.Owner.Get("audit-log").Body, path.Base(address)) {
		t.Error("the token is kept")
	}
	o.NewAccount("rival").Owner.Delete("partner-pages/" + id).Want(http.StatusNotFound)
	o.Owner.Delete("partner-pages/" + id).Want(http.StatusOK)
	partner.Get(address).Says(http.StatusNotFound, "revoked")
	partner.Get(address + "/figures.csv").Want(http.StatusNotFound)
	o.WantRows("action", "audit_events WHERE action LIKE 'partner%' ORDER BY seq", "partner_page.created", "partner_page.revoked")

	owner := pagetest.Enter(t, o.Node, auth.Recipient{Username: "orchard"})
	address = strings.TrimPrefix(owner.Post("/dashboard/orchard/settings/partners", "tag", "agency").Follow().Secret(), o.Hosts.Web)
	member, _ := pagetest.Teammate(t, o.Node, o.ID, "member@example.com", accounts.Member)
	member.Get("/dashboard/orchard/settings/partners").Says(http.StatusOK, "agency").Omits("Revoke", path.Base(address))
	partner.Get(address).Says(http.StatusOK, "pears")
	owner.Post("/dashboard/orchard/settings/delete", "username", "orchard").Want(http.StatusSeeOther)
	partner.Get(address).Want(http.StatusNotFound)
	o.AwaitCount(0, `SELECT count(*) FROM partner_pages`)
}

func TestVisitsAreLimited(t *testing.T) {
	o, partner := start(t)
	_, address := share(o, object{"tag": "agency"})
	o.NextMinute()
	for range 60 {
		partner.Get(address + "0").Want(http.StatusNotFound)
	}
	partner.Get(address).Want(http.StatusTooManyRequests)
	o.NextMinute()
	partner.Get(address).Want(http.StatusOK)
}
