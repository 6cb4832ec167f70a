package reports_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"tapline/testenv"
	"tapline/testenv/pagetest"
	"tapline/testenv/reporttest"
)

func sale(amount any, currency string) object {
	return object{"type": "conversion", "revenue": amount, "currency": currency}
}

func TestUnconvertedFollowsAQuerysWindowAndFilters(t *testing.T) {
	t.Parallel()
	o := reporttest.Start(t)
	o.AddRates()
	o.Get("group_by=none").Has("unconverted", "[]")
	credited := o.Install("phone", o.Tap("pears", o.Now().UTC(), "DE"))
	refund := sale(30.5, "TWD")
	refund["transaction_type"] = "refund"
	o.Send(credited, sale(330, "TWD"), refund, sale(4, "USD"), object{"type": "custom", "event_name": "cart", "revenue": 9, "currency": "SAR"})
	o.Advance(2 * day)
	o.Send(o.Install("tablet", ""), sale(39.99, "AED"))
	o.Advance(day)
	const dollars, dirhams = `{"currency":"TWD","amount":299.5,"count":2}`, `{"currency":"AED","amount":39.99,"count":1}`
	for range 2 {
		for query, want := range map[string]string{
			"":                                dirhams + "," + dollars,
			"group_by=link,country":           dirhams + "," + dollars,
			"group_by=none&country=DE":        dollars,
			"group_by=none&link=-pears":       dirhams,
			"end=2030-03-13&start=2030-03-01": dollars,
			"event=ltv&link=pears":            dollars,
			"event=clicks":                    "",
			"link=plums":                      "",
		} {
			o.Get(query).Has("unconverted", "["+want+"]")
		}
		o.Get("event=revenue,ltv&link=pears").Has("unconverted_ltv", "["+dollars+"]")
		o.Want("group_by=link&event=revenue", "pears|2", "(organic)|0")
		o.Run("rollups")
	}
}

func TestMadeUpCodesCannotGrowAnAnswer(t *testing.T) {
	t.Parallel()
	o := reporttest.Start(t)
	sales := []object{sale(5, "ZAR")}
	for i := range 50 {
		sales = append(sales, sale(1, fmt.Sprint("C", i)))
	}
	o.Send(o.Install("phone", ""), sales...)
	o.Get("group_by=none").Has("unconverted.0", `{"currency":"(other)","amount":0,"count":30}`).Has("unconverted.21.currency", "ZAR")
}

func TestEveryScreenSaysWhatItsRevenueLacks(t *testing.T) {
	testenv.Slow(t, "opens many pages")
	n, account, owner := pagetest.Orchard(t)
	referrer := n.TapAndSettle("/r/orchard/pears").Referrer()
	install := account.SDK.Post("app-installs", object{"device_id": "phone", "install_referrer": referrer}).Field("install_id")
	bought := sale(1330.5, "TWD")
	bought["customer_id"] = "ada"
	account.SDK.Post("events", object{"install_id": install, "events": []object{{"type": "identify", "customer_id": "ada"}, bought}})
	n.Settle()
	for _, page := range []string{"overview", "overview/breakdown", "links", "links/pears/figures", "customers/ada"} {
		owner.Get("/dashboard/orchard/"+page).Says(http.StatusOK, "1,330.5\u00a0TWD unconverted")
	}
	owner.Get("/dashboard/orchard/overview/breakdown.csv").Says(http.StatusOK, "conversion,unconverted,currency\r\n", ",TWD 1330.5,EUR\r\n")
	file := account.Owner.Get("export.csv?event=revenue&interval=7d").Want(http.StatusOK).Body
	if today := n.Now().UTC().Format("2006-01-02"); !strings.Contains(file, today+",0,TWD 1330.5") {
		t.Errorf("the export is:\n%s", file)
	}
}
