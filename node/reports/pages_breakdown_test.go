package reports_test

import (
	"html"
	"net/http"
	"strings"
	"testing"
	"time"

	"tapline/testenv/apitest"
	"tapline/testenv/pagetest"
)

func TestABreakdownIsFilteredAndSafeInASpreadsheet(t *testing.T) {
	n, _, owner := pagetest.Orchard(t)
	for _, source := range []string{"%3DSUM(A1)", "mail", "mail"} {
		n.Visitor().With("User-Agent", apitest.Android).Get("/r/orchard/pears?utm_source=" + source)
	}
	n.Settle()
	const path = "/dashboard/orchard/overview/breakdown"
	owner.Get(path+"?by=utm_source&utm_source=-mail&tz=Asia/Kolkata").
		Says(http.StatusOK, "UTM source is not mail", "=sum(a1)", "days in Asia/Kolkata").Omits("Keep only mail")
	const want = "\uFEFFutm_source,clicks,installs,reinstalls,opens,leads,revenue,conversion,currency\r\n" +
		"mail,2,0,0,0,0,0,0,EUR\r\n'=sum(a1),1,0,0,0,0,0,0,EUR\r\n"
	if got := owner.Get(path + ".csv?by=utm_source").Body; got != want {
		t.Errorf("the file is:\n%s", got)
	}
	filtered, form := owner.Get(path+"?by=country&utm_source=-mail&tz=Asia/Kolkata"), []string{"data", "clicks"}
	for _, name := range []string{"start", "end", "tz", "utm_source"} {
		form = append(form, name, filtered.Find(`(?s)export-rows.*name="`+name+`" value="([^"]+)`))
	}
	owner.Post(filtered.Find(`action="([^"]+export-rows)"`), form...).Says(http.StatusOK, "id,clicked_at", "'=SUM(A1)").Omits(",mail,")
	owner.Get(path+"?event_source=web").Says(http.StatusOK, `"data" value="events"`).Omits(`"data" value="clicks"`)
	for query, message := range map[string]string{"by=colour": "must be one of", "range=1y": "must be one of today", "tz=Mars": "IANA"} {
		owner.Get(path+"?"+query).Says(http.StatusBadRequest, message)
	}
}

func TestTheBreakdownSwitchesToFirstTouch(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	for _, source := range []string{"reddit", "snap"} {
		install := account.SDK.Post("app-installs", object{"os": "android", "install_referrer": "utm_source=" + source}).Field("install_id")
		account.SDK.Post("events", object{"install_id": install, "events": []object{
			{"type": "conversion", "revenue": 5, "customer_id": "ada"},
		}}).Want(http.StatusOK)
		n.Advance(time.Minute)
	}
	page := owner.Get("/dashboard/orchard/overview/breakdown?by=network")
	for _, model := range []struct{ label, rows string }{
		{"First touch", "reddit,0,1,0,0,0,10,0,EUR\r\nsnap,0,1,0,0,0,0,0,EUR\r\n"},
		{"Latest open", "reddit,0,1,0,0,0,5,0,EUR\r\nsnap,0,1,0,0,0,5,0,EUR\r\n"},
	} {
		address := page.Find(`href="([^"]+)">` + model.label)
		page = owner.Get(html.UnescapeString(address)).Says(http.StatusOK, `aria-current="true">`+model.label)
		file := owner.Get(html.UnescapeString(page.Find(`href="([^"]+)" download`))).Body
		if !strings.HasSuffix(file, model.rows) {
			t.Errorf("by %s the file is:\n%s", model.label, file)
		}
	}
}
