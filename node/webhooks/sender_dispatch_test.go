package webhooks_test

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"

	"tapline/testenv"
	"tapline/testenv/apitest"
)

func TestDeliveriesAndChangesOfWebhooksAtOnce(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	o, steady, changing := start(t, allowPrivate), listen(t, 200), listen(t, 200)
	_, secret := o.subscribe(steady, "link.created")
	var links atomic.Int64
	addLink := func() error {
		link := object{"slug": fmt.Sprint("link-", links.Add(1))}
		answer, err := o.Owner.Try(t.Context(), http.MethodPost, "links", link)
		if err == nil && answer.Status != http.StatusCreated {
			return fmt.Errorf("a new link got %d: %s", answer.Status, answer.Body)
		}
		return err
	}

	stop := apitest.Meanwhile(t, addLink, addLink)
	for round := range 5 {
		path, _ := o.subscribe(changing, "link.created")
		before := len(changing.requests())
		apitest.Eventually(t, "a delivery to the new webhook", func() bool { return len(changing.requests()) > before })
		o.Owner.Put(path, object{"active": false}).Want(http.StatusOK)
		o.Owner.Put(path, object{"active": true, "url": fmt.Sprint(changing.URL, "/", round)}).Want(http.StatusOK)
		o.Owner.Delete(path).Want(http.StatusOK)
	}
	stop()

	o.AwaitCount(0, countPending)
	got := steady.requests()
	if int64(len(got)) != links.Load() {
		t.Errorf("%d deliveries came for %d links", len(got), links.Load())
	}
	for i := range links.Load() {
		if delivery := steady.await(t, fmt.Sprintf(`"slug":"link-%d"`, i+1)); !delivery.signedWith(secret) {
			t.Errorf("the signature of %s is wrong", delivery.body)
		}
	}
}

func TestASlowReceiverDelaysNoOther(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	o, slow, quick := start(t, allowPrivate, "WEBHOOK_TIMEOUT=1m"), listen(t, 0), listen(t, 200)
	o.subscribe(slow, "link.created")
	path, _ := o.subscribe(quick, "link.created")
	for i := range 40 {
		o.newLink(fmt.Sprint("link", i))
	}
	o.AwaitCount(40, `SELECT count(*) FROM webhook_deliveries WHERE status = 'delivered'`)
	o.WantCount(0, `SELECT count(*) FROM webhook_deliveries WHERE attempt > 0 AND 'webhooks/' || webhook_id != ?`, path)
	slow.status.Store(200)
}
