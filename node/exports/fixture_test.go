package exports_test

import (
	"encoding/csv"
	"strings"
	"testing"
	"time"

	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

type object = map[string]any

// orchard is a node with an account, its app, and the link pears.
type orchard struct {
	*nodetest.Node
	nodetest.Account
	t testing.TB
}

func start(t testing.TB, settings ...string) orchard {
	if test, ok := t.(*testing.T); ok {
		test.Parallel()
	}
	n := nodetest.Start(t, append(settings, "RATE_LIMIT_IP=0")...) // the tests poll
	return orchard{n, n.NewAccountWithApp("orchard", `{"slug":"pears","target":"https://example.com/pears","campaign":"spring"}`), t}
}

// plant stores taps of one account an hour ago, three in each millisecond.
func (o orchard) plant(accountID int64, prefix string, count int) {
	for from := 0; from < count; from += 20_000 {
		o.Exec(`WITH RECURSIVE each(i) AS (SELECT ?1 UNION ALL SELECT i + 1 FROM each WHERE i + 1 < ?2)
			INSERT INTO clicks (id, user_id, clicked_at, link_seq, link_slug, link_kind, source, os, country)
			SELECT printf('%s%08d', ?3, i), ?4, ?5 + i / 3, seq, slug, kind, 'web', 'Android', iif(i % 2, 'NL', 'DE') FROM each, links WHERE slug = 'pears'`,
			from, min(count, from+20_000), prefix, accountID, o.Now().Add(-time.Hour))
	}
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
