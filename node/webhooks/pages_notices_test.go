package webhooks_test

import (
	"net/http"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/node/operator"
	"tapline/storage/accounts"
	"tapline/storage/jobruns"
	"tapline/testenv"
	"tapline/testenv/pagetest"
)

func TestTheOverviewTellsOfAFailingWebhook(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	n, account, owner := pagetest.Orchard(t)
	const overview = "/dashboard/orchard/overview"
	attempt := func() {
		testenv.Must(n.Jobs.Run(t.Context(), operator.JobRequest{Request: jobruns.Request{Trigger: "webhooks"}}))
	}
	// Loopback is refused, so each attempt fails.
	id := account.Owner.Post("webhooks", `{"url":"`+n.URL+`/hidden"}`).Want(http.StatusCreated).Field("id")
	owner.Get(overview).Omits("The webhook to")

	account.Owner.Post("links", `{"slug":"sloes"}`).Want(http.StatusCreated)
	attempt()
	owner.Get(overview).Says(http.StatusOK, "is failing, since", "1 delivery waits", "after 3 days", "webhooks/"+id)
	viewer, _ := pagetest.Teammate(t, n, account.ID, "viewer@example.com", accounts.Viewer)
	viewer.Get(overview).Says(http.StatusOK, "is failing").Omits("/hidden", id)

	for range 3 {
		owner.Get(overview).Says(http.StatusOK, "is failing")
		n.Advance(24 * time.Hour)
		attempt()
		owner = pagetest.Enter(t, n, auth.Recipient{Username: "orchard"})
	}
	owner.Get(overview).Says(http.StatusOK, "was turned off on", "every attempt failed for 3 days", "1 delivery waits")
	account.Owner.Delete("webhooks/" + id).Want(http.StatusOK)
	owner.Get(overview).Omits("The webhook to")
}
