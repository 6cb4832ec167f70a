package postbacks_test

import (
	"testing"
	"time"

	"tapline/testenv/nodetest"
)

func BenchmarkAYearOfPostbacks(b *testing.B) {
	n := nodetest.Start(b)
	acme := n.NewAccount("acme")
	acme.Owner.Post("apps", app).Want(201)
	n.Exec(`WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 499999)
		INSERT INTO postbacks (user_id, id, period, store_id, network, source, kind, interaction, value, standing, received_at)
		SELECT ?1, printf('%08d', i), 0, ?2, 'network' || (i % 3) || '.skadnetwork', 10 + i % 47, 'download', 'click', i % 64, 'won',
			?3 + i * 63000 FROM n`, acme.ID, storeID, time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC).UnixMilli())
	for b.Loop() {
		acme.Owner.Get("postbacks?start=2025-01-01&end=2025-12-31").Has("total.installs", 500000)
	}
}
