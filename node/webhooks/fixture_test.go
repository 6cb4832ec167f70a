package webhooks_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

const allowPrivate = "WEBHOOK_ALLOW_PRIVATE=1"

type received struct {
	header http.Header
	body   string
}

// receiver answers with status, or never while that is zero.
type receiver struct {
	*httptest.Server
	status   atomic.Int64
	dislikes atomic.Value // a text that makes it answer 500
	mu       sync.Mutex
	got      []received
}

func listen(t testing.TB, status int64) *receiver {
	r := &receiver{}
	r.status.Store(status)
	r.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		r.mu.Lock()
		r.got = append(r.got, received{request.Header, string(body)})
		r.mu.Unlock()
		if r.status.Load() == 0 {
			<-request.Context().Done()
			return
		}
		if text, ok := r.dislikes.Load().(string); ok && strings.Contains(string(body), text) {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(int(r.status.Load()))
		_, _ = io.WriteString(w, strings.Repeat("é", 5000))
	}))
	t.Cleanup(func() { r.CloseClientConnections(); r.Close() })
	return r
}

func (r *receiver) requests() []received {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.got)
}

// await returns the first request whose body holds every fragment.
func (r *receiver) await(t testing.TB, fragments ...string) (found received) {
	t.Helper()
	apitest.Eventually(t, fmt.Sprint("a request with ", fragments), func() bool {
		return slices.ContainsFunc(r.requests(), func(got received) bool {
			found = got
			return !slices.ContainsFunc(fragments, func(f string) bool { return !strings.Contains(got.body, f) })
		})
	})
	return found
}

func (r received) signedWith(secret string) bool {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(r.body))
	want := fmt.Sprintf("sha256=%x", mac.Sum(nil))
	return r.header.Get("X-Dectog-Signature") == want && r.header.Get("X-Adto-Signature") == want
}

func (o orchard) subscribe(r *receiver, events ...string) (path, secret string) {
	made := o.Owner.Post("webhooks", object{"url": r.URL + "/hidden", "events": events}).Want(201)
	return "webhooks/" + made.Field("id"), made.Field("secret")
}

func (o orchard) newLink(slug string) apitest.Response {
	return o.Owner.Post("links", object{"slug": slug, "target": "https://example.com/"}).Want(201)
}

const countPending = `SELECT count(*) FROM webhook_deliveries WHERE status = 'pending'`

type object = map[string]any

// orchard is a node with an account, its app, and the link pears.
type orchard struct {
	*nodetest.Node
	nodetest.Account
	t *testing.T
}

func start(t *testing.T, settings ...string) orchard {
	t.Parallel()
	n := nodetest.Start(t, append(settings, "RATE_LIMIT_IP=0")...) // the tests poll
	return orchard{n, n.NewAccountWithApp("orchard", `{"slug":"pears","target":"https://example.com/pears","campaign":"spring"}`), t}
}
