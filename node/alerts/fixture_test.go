package alerts_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/testenv/nodetest"
	"tapline/testenv/pagetest"
)

const day = 24 * time.Hour

// world is an account with an app, whose mail goes to a service that can be down.
type world struct {
	*nodetest.Node
	nodetest.Account
	t *testing.T

	down atomic.Bool
	mu   sync.Mutex
	mail []string // the address and the subject
}

func start(t *testing.T, settings ...string) *world {
	t.Parallel()
	w := &world{t: t}
	service := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, r *http.Request) {
		var mail struct{ To, Subject string }
		if json.NewDecoder(r.Body).Decode(&mail) != nil || w.down.Load() {
			answer.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		w.mu.Lock()
		defer w.mu.Unlock()
		w.mail = append(w.mail, mail.To+" "+mail.Subject)
	}))
	t.Cleanup(service.Close)
	w.Node = nodetest.Start(t, append(settings, "RESEND_API_KEY=re_test", "RESEND_URL="+service.URL, "EMAIL_FROM=tapline@example.com")...)
	w.Account = w.NewAccountWithApp("acme")
	w.SetClock(time.Now().UTC().Truncate(day).Add(day + 10*time.Minute))
	return w
}

func (w *world) dashboard() *pagetest.Client {
	return pagetest.Enter(w.t, w.Node, auth.Recipient{Username: "acme"})
}

// check runs the hour's jobs, and wants exactly these new mails.
func (w *world) check(want ...string) {
	w.t.Helper()
	w.RunJob("alerts")
	w.RunJob("alert-mail")
	w.mu.Lock()
	defer w.mu.Unlock()
	if !slices.Equal(w.mail, want) {
		w.t.Errorf("got the mail\n%s\nwant\n%s", strings.Join(w.mail, "\n"), strings.Join(want, "\n"))
	}
	w.mail = nil
}

// each selects perDay moments i, at, spread evenly over each of some days that ended daysAgo.
const each = `WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?3 * ?4),
	each AS (SELECT i, ?2 - 1 - i * 86400000 / ?4 AS at FROM n) `

var rowsMade atomic.Int64

func (w *world) insert(sql string, daysAgo, days, perDay int) {
	end := w.Now().UTC().Truncate(day).AddDate(0, 0, -daysAgo).UnixMilli()
	w.Exec(each+sql, w.ID, end, days, perDay, rowsMade.Add(1))
}

// installs takes SQL for os, app_version, referrer_status, matched and ad_campaign_seq.
func (w *world) installs(daysAgo, days, perDay int, values string) {
	w.insert(`INSERT INTO app_installs (id, user_id, created_at, os, app_version, referrer_status, matched, ad_campaign_seq)
		SELECT ?5 || '-' || i, ?1, at, `+values+` FROM each`, daysAgo, days, perDay)
}

// purchases are of 5 each, and take SQL for currency and revenue_base.
func (w *world) purchases(daysAgo, days, perDay int, values string) {
	w.insert(`INSERT INTO events (id, user_id, created_at, type, transaction_type, revenue, currency, revenue_base)
		SELECT ?5 || '-' || i, ?1, at, 'conversion', 'purchase', 5000000, `+values+` FROM each`, daysAgo, days, perDay)
}
