package reports_test

import (
	"net/http"
	"testing"

	"tapline/testenv"
	"tapline/testenv/reporttest"
)

func TestATapWithAWrongTimeKeepsItsCampaign(t *testing.T) {
	t.Parallel()
	o := reporttest.Start(t)
	o.Tap("pears", reporttest.Began.Add(-20*day), "DE")
	o.Tap("pears", reporttest.Began.Add(20*day), "DE")
	o.Want("event=clicks&group_by=campaign", "spring|2")
}

func TestARenewalKeepsItsCampaignLongAfterItsTapAndInstallAreDeleted(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	t.Parallel()
	o := reporttest.Start(t, "RETENTION_DAYS=7")
	o.AddRates()
	o.Send(o.Install("tablet", o.Tap("plums", reporttest.Began, "FR")), object{"type": "custom", "event_name": "level"})
	install := o.Install("phone", o.Tap("pears", reporttest.Began, "DE"))
	o.Settle()
	pay := func(order int) {
		purchase := reporttest.Purchase(order, 5)
		purchase["original_transaction_id"], purchase["customer_id"] = "order-1", "ada"
		o.Send(install, purchase)
	}
	pay(1)
	for order := 2; order <= 3; order++ {
		o.Advance(40 * day)
		o.Run("daily")
		pay(order)
	}
	o.WantCount(0, `SELECT (SELECT count(*) FROM clicks) + (SELECT count(*) FROM app_installs)`)
	o.WantCount(2, `SELECT count(*) FROM swept_credits`) // and no longer the tablet's

	const query = "interval=90d&event=revenue,installs&group_by=campaign,country"
	o.Want(query, "spring|DE|15|1", "spring|FR|0|1").Has("window.partial", false)
	o.Owner.Put("settings/currency", object{"currency": "USD"}).Want(http.StatusOK)
	o.Want(query, "spring|DE|30|1", "spring|FR|0|1")
	o.Owner.Delete("customers/ada").Want(http.StatusOK)
	o.Run("daily")
	o.Want(query, "spring|DE|30|1", "spring|FR|0|1")

	o.Owner.Delete("links/pears?permanent=true").Want(http.StatusOK)
	o.Run("purge")
	o.Want(query + "&link=-plums")
	o.WantCount(0, `SELECT count(*) FROM swept_credits`)
}

func TestAnErasureTakesTheIDOfAnInstallThatWasSwept(t *testing.T) {
	t.Parallel()
	o := reporttest.Start(t, "RETENTION_DAYS=7")
	install := o.Install("phone", o.Tap("pears", reporttest.Began, "DE"))
	o.Advance(6 * day)
	o.Send(install, object{"type": "lead", "customer_id": "ada"})
	o.Advance(3 * day)
	o.Run("daily")
	named := `SELECT count(*) FROM swept_credits WHERE '` + install + `' IN (id, install_id)`
	o.WantCount(2, named)
	o.Owner.Delete("customers/ada").Want(http.StatusOK)
	o.Want("event=leads&group_by=campaign,country", "spring|DE|1")
	o.WantCount(0, named)
}
