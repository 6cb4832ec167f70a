package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"tapline/e2e/harness"
	"tapline/testenv/apitest"
)

func TestWebhooksSurviveThePrimary(t *testing.T) {
	t.Parallel()
	var mu sync.Mutex
	eventIDs := map[string][]string{} // by the link's slug
	var holding atomic.Bool
	var held atomic.Int64
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var body struct {
			EventID string `json:"event_id"`
			Data    struct{ Link struct{ Slug string } }
		}
		if json.NewDecoder(r.Body).Decode(&body) != nil {
			return // its sender was killed
		}
		mu.Lock()
		eventIDs[body.Data.Link.Slug] = append(eventIDs[body.Data.Link.Slug], body.EventID)
		mu.Unlock()
		if holding.Load() {
			held.Add(1)
			<-r.Context().Done()
		}
	}))
	t.Cleanup(receiver.Close)
	c := harness.Start(t, 3, "WEBHOOK_ALLOW_PRIVATE=1", "WEBHOOK_TIMEOUT=1m")
	key := c.Seed().APIKey
	c.Nodes[0].Client(key).Post("webhooks", map[string]string{"url": receiver.URL}).Want(201)
	const each = 24
	createLinks := func(prefix string) {
		for i := range each {
			c.Nodes[i%3].Client(key).Post("links",
				map[string]string{"slug": fmt.Sprint(prefix, i), "target": "https://example.com/"}).Want(201)
		}
	}
	awaitDelivered := func(n *harness.Node, count int64) {
		apitest.Eventually(t, "the deliveries", func() bool {
			return n.Count(`SELECT count(*) FROM webhook_deliveries WHERE status = 'delivered'`) == count
		})
	}
	createLinks("calm")
	awaitDelivered(c.Primary(), each)

	holding.Store(true)
	createLinks("storm")
	apitest.Eventually(t, "a delivery in flight", func() bool { return held.Load() > 0 })
	killed := c.Primary()
	killed.Kill()
	holding.Store(false)
	awaitDelivered(c.Primary(), 2*each)
	killed.Start()
	c.Verify()

	mu.Lock()
	defer mu.Unlock()
	repeats := 0
	for slug, ids := range eventIDs {
		repeats += len(ids) - 1
		if ids[0] != ids[len(ids)-1] || strings.HasPrefix(slug, "calm") && len(ids) > 1 {
			t.Errorf("%s came as %v", slug, ids)
		}
	}
	if len(eventIDs) != 2*each || repeats == 0 {
		t.Errorf("%d events came, with %d repeats", len(eventIDs), repeats)
	}
}
