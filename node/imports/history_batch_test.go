package imports_test

import (
	"fmt"
	"testing"

	"tapline/storage"
	"tapline/storage/links"
	"tapline/testenv/nodetest"
)

func TestEachWebhookMakesABatchOfLinksSmaller(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t)
	a := n.NewAccount("orchard")
	n.Write(func(tx *storage.Tx) error { // switched off, so nothing is sent
		_, err := tx.Exec(`INSERT INTO webhooks (id, user_id, url, events, secret_sealed, active, consecutive_failures, created_at, updated_at)
			SELECT value, ?, 'http://127.0.0.1/', '["link.created"]', x'00', 0, 0, 1, 1 FROM json_each('[1,2,3]')`, a.ID)
		return err
	})
	text := "slug,target\n"
	for i := range 600 {
		text += fmt.Sprintf("l%d,https://a.example/\n", i)
	}
	wantEqual(t, importText(t, n, a, text, false).Created, 600)
	wantEqual(t, n.Count(`SELECT count(*) FROM audit_events WHERE action = 'links.imported'`), int64(3))
}

func TestABatchOfHistoryReadsNoRowBetweenItsOwnTimes(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t)
	n.Exec(`INSERT INTO events (id, user_id, created_at, type) SELECT value, 1, value, 'custom' FROM json_each('[10,20,30]')`)
	ids, err := links.ImportStream{AccountID: 1, Name: "events"}.Stored(n.DB.Reader(t.Context()), []storage.Time{10, 30})
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, ids, map[string]bool{"10": true, "30": true})
}
