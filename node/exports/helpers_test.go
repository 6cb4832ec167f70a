// The tests of webhooks are here too, since each package of tests links the whole product.
package exports_test

import (
	"encoding/csv"
	"strings"
	"testing"
	"time"

	"tapline/node/operator"
	"tapline/storage"
	"tapline/storage/jobruns"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

type object = map[string]any

// orchard is a node with an account, its app, and the link pears.
type orchard struct {
	*nodetest.Node
	nodetest.Account
	t     testing.TB
	appID string
}

func start(t testing.TB, settings ...string) orchard {
	if test, ok := t.(*testing.T); ok {
		test.Parallel()
	}
	n := nodetest.Start(t, append(settings, "RATE_LIMIT_IP=0")...) // the tests poll
	o := orchard{Node: n, Account: n.NewAccount("orchard"), t: t}
	o.appID = o.Owner.Post("apps", apitest.App).Want(201).Field("id")
	o.Owner.Post("links", object{"slug": "pears", "target": "https://example.com/pears", "campaign": "spring"}).Want(201)
	return o
}

func (o orchard) tap() apitest.Response {
	defer o.Settle()
	return o.Visitor().With("User-Agent", apitest.Android).Get("/r/orchard/pears")
}

func (o orchard) exec(query string, args ...any) {
	o.Write(func(tx *storage.Tx) error {
		_, err := tx.Exec(query, args...)
		return err
	})
}

// plant stores taps of one account an hour ago, three in each millisecond.
func (o orchard) plant(accountID int64, prefix string, count int) {
	for from := 0; from < count; from += 20_000 {
		o.exec(`WITH RECURSIVE each(i) AS (SELECT ?1 UNION ALL SELECT i + 1 FROM each WHERE i + 1 < ?2)
			INSERT INTO clicks (id, user_id, clicked_at, link_seq, link_slug, link_kind, source, os, country)
			SELECT printf('%s%08d', ?3, i), ?4, ?5 + i / 3, seq, slug, kind, 'web', 'Android', iif(i % 2, 'NL', 'DE') FROM each, links WHERE slug = 'pears'`,
			from, min(count, from+20_000), prefix, accountID, o.Now().Add(-time.Hour))
	}
}

func (o orchard) runJob(name string) {
	o.t.Helper()
	run, err := o.Jobs.Run(o.t.Context(), operator.JobRequest{Request: jobruns.Request{Trigger: name}})
	if err != nil || run.Status != jobruns.Succeeded {
		o.t.Fatalf("%s: %+v, %v", name, run, err)
	}
}

func (o orchard) wantCount(want int64, query string, args ...any) {
	o.t.Helper()
	if got := o.Count(query, args...); got != want {
		o.t.Errorf("%s is %d, want %d", query, got, want)
	}
}

func (o orchard) awaitCount(want int64, query string, args ...any) {
	o.t.Helper()
	apitest.Eventually(o.t, query, func() bool { return o.Count(query, args...) == want })
}

func (o orchard) sheet(r apitest.Response) [][]string {
	o.t.Helper()
	text, marked := strings.CutPrefix(r.Want(200).Body, "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !marked || !strings.HasSuffix(text, "\r\n") {
		o.t.Fatalf("%.200q is no CSV with a BOM and CRLF: %v", r.Body, err)
	}
	return rows
}
