package reports

import (
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/money"
)

// Proceeds is net revenue after tax and commission, of the amounts for which those are known.
type Proceeds struct {
	Amount  money.Amount `db:"amount"`
	Units   int64        `db:"units"` // a part of Amount, added apart so that no sum overflows
	Known   int64        `db:"known"`
	Unknown int64        `db:"unknown"`
}

func proceedsOfCustomer(q storage.Querier, accountID int64, id string) (Proceeds, error) {
	p, err := storage.One[Proceeds](q, `SELECT sum(net % ?3) AS amount, sum(net / ?3) AS units,
			count(net) AS known, sum(net IS NULL) AS unknown
		FROM (SELECT `+activity.NetProceedsSQL("events", "?1")+` AS net FROM events INDEXED BY events_by_customer
			WHERE user_id = ?1 AND customer_id = ?2 AND revenue > 0 AND `+activity.SignSQL("events")+` != 0)`,
		accountID, id, int64(money.Unit))
	p.Amount = money.FromParts(p.Units, int64(p.Amount))
	return p, err
}
