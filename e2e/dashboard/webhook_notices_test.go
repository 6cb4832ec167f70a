package dashboard_test

import (
	"net/http"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/node/operator"
	"tapline/storage/accounts"
	"tapline/storage/jobruns"
)

func TestTheOverviewTellsOfAFailingWebhook(t *testing.T) {
	n, account, owner := orchard(t)
	const overview = "/dashboard/orchard/overview"
	attempt := func() {
		must(n.Jobs.Run(t.Context(), operator.JobRequest{Request: jobruns.Request{Trigger: "webhooks"}}))
	}
	// Loopback is refused, so each attempt fails.
	id := account.Owner.Post("webhooks", `{"url":"`+n.URL+`/hidden"}`).Want(http.StatusCreated).Field("id")
	owner.get(overview).omits("The webhook to")

	account.Owner.Post("links", `{"slug":"sloes"}`).Want(http.StatusCreated)
	attempt()
	owner.get(overview).says(http.StatusOK, "is failing, since", "1 delivery waits", "after 3 days", "webhooks/"+id)
	viewer, _ := teammate(t, n, account.ID, "viewer@example.com", accounts.Viewer)
	viewer.get(overview).says(http.StatusOK, "is failing").omits("/hidden", id)

	for range 3 {
		owner.get(overview).says(http.StatusOK, "is failing")
		n.Advance(24 * time.Hour)
		attempt()
		owner = enter(t, n, auth.Recipient{Username: "orchard"})
	}
	owner.get(overview).says(http.StatusOK, "was turned off on", "every attempt failed for 3 days", "1 delivery waits")
	account.Owner.Delete("webhooks/" + id).Want(http.StatusOK)
	owner.get(overview).omits("The webhook to")
}
