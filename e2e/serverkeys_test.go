package e2e

import (
	"net/http"
	"testing"
	"time"

	"tapline/e2e/harness"
)

func TestARevokedServerKeyStopsOnEveryNodeAtOnce(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3)
	account, primary := c.Seed(), c.Primary()
	owner := primary.Client(account.APIKey)
	made := owner.Post("server-keys", `{"name":"Reports","access":"read"}`).Want(http.StatusCreated)
	for _, replica := range c.Others(primary) {
		replica.Client(made.Field("key")).Plain().Get("links").Want(http.StatusOK)
	}
	c.SetRoundTrip(60 * time.Millisecond) // so the replicas hear of it after its answer
	owner.Delete("server-keys/" + made.Field("id")).Want(http.StatusOK)
	for _, replica := range c.Others(primary) {
		replica.Client(made.Field("key")).Plain().Get("links").WantError(http.StatusUnauthorized, "revoked_api_key")
	}
}
