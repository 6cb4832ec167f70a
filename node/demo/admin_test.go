package demo_test

import (
	"fmt"
	"testing"

	"tapline/node/demo"
	"tapline/storage/retention"
	"tapline/testenv/nodetest"
)

func TestTheDemoEarnsEveryKindOfVerdict(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t)
	n.CreateDemo(3000, 30)
	n.WantCount(3000, `SELECT count(*) FROM clicks WHERE ip_hash IS NOT NULL AND clicked_at <= `+fmt.Sprint(int64(n.Now())))
	n.WantCount(4, `SELECT count(*) FROM (SELECT DISTINCT match_confidence FROM app_installs WHERE match_confidence IN ('guaranteed', 'high', 'medium', 'low'))`)
	n.WantCount(1, `SELECT count(*) FROM rollup_state WHERE through_day = `+fmt.Sprint(int64(retention.Midnight(n.Now().Add(-retention.Day)))))
	for _, rows := range []string{`customers`, `app_opens`, `app_sessions`, `events WHERE revenue_base > 0 AND matched_slug IS NOT NULL`} {
		n.WantCount(1, `SELECT count(*) FROM (SELECT 1 FROM `+rows+` LIMIT 1)`)
	}
	if _, err := n.Demo.Create(t.Context(), demo.Size{Taps: 1, Days: 1}); err == nil {
		t.Error("a second demo was mixed into the first")
	}
}
