package e2e

import (
	"context"
	"fmt"
	"net/http"
	"testing"
	"time"

	"tapline/e2e/harness"
	"tapline/node/accounts"
	"tapline/testenv/apitest"
)

func TestAPrimaryCutOffInATransactionLeavesNoTrace(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3)
	account := c.Seed()
	old := c.Primary()
	c.Partition(old)
	stranded := make(chan apitest.Response)
	go func() {
		response, _ := old.Client(account.APIKey).Try(t.Context(), http.MethodPost, "links", `{"slug":"plums","label":"stranded"}`)
		stranded <- response
	}()

	c.Primary().Client(account.APIKey).Post("links", `{"slug":"plums","label":"majority"}`).Want(http.StatusCreated)
	if old.Count(`SELECT count(*) FROM links WHERE slug = 'plums'`) != 0 {
		t.Error("the old primary shows a write that no quorum has")
	}
	c.Heal()
	// It was either tried again at the new primary, or given up on.
	if response := <-stranded; response.Status != http.StatusConflict && response.Status != http.StatusServiceUnavailable {
		t.Errorf("the stranded write got %d %s", response.Status, response.Body)
	}
	c.Verify()
	c.WantCount(0, `SELECT count(*) FROM links WHERE label = 'stranded'`)
	c.WantCount(1, `SELECT count(*) FROM links WHERE label = 'majority'`)
}

func TestACancelledRequestLeavesAllOrNothing(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3)
	c.SetRoundTrip(40 * time.Millisecond) // keeps each transaction open long enough to be hit
	var acknowledged int64
	for i := range 45 {
		ctx, cancel := context.WithTimeout(t.Context(), time.Duration(i)*3*time.Millisecond)
		request := accounts.Request{Username: fmt.Sprint("user", i), Email: fmt.Sprintf("user%d@example.com", i)}
		if _, err := accounts.CreateOp.Call(ctx, c.Nodes[i%3].Dir, request); err == nil {
			acknowledged++
		}
		cancel()
	}
	c.SetRoundTrip(0)
	c.Seed()
	c.Verify()
	accounts := c.Nodes[0].Count(`SELECT count(*) FROM users`)
	if accounts <= acknowledged {
		t.Errorf("%d accounts exist, and %d were acknowledged", accounts, acknowledged+1)
	}
	c.WantCount(accounts, `SELECT count(*) FROM users WHERE (SELECT count(*) FROM api_keys WHERE user_id = users.id) = 2`)
	c.WantCount(2*accounts, `SELECT count(*) FROM api_keys`)
}
