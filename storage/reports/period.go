package reports

import "tapline/storage"

const inPeriod = ` user_id = ?1 AND created_at >= ?2 AND created_at < ?3 `

// withErased selects columns from a table, and from what erasures have left of it.
func withErased(table, erased, columns string) string {
	return `(SELECT ` + columns + ` FROM ` + table + ` UNION ALL SELECT ` + columns + ` FROM ` + erased + `)`
}

// Period is an account's rows from one time up to another, which is left out.
type Period struct {
	AccountID int64
	From, To  storage.Time
}

func (p Period) args(more ...any) []any {
	return append([]any{p.AccountID, int64(p.From), int64(p.To)}, more...)
}

// Referrals counts those that were accepted.
func (p Period) Referrals(q storage.Querier) (int64, error) {
	return storage.One[int64](q, `SELECT count(*) FROM `+withErased("referrals", "erased_referrals", "user_id, created_at, status")+`
		WHERE`+inPeriod+`AND status = 'converted'`, p.args()...)
}

// Rejection is the calls to one route that were refused for one reason.
type Rejection struct {
	Route    string       `db:"route" json:"route"`
	Status   int64        `db:"status" json:"status"`
	Message  string       `db:"message" json:"message"`
	Count    int64        `db:"count" json:"count"`
	LastSeen storage.Time `db:"last_seen" json:"last_seen" openapi:"required"`
}

// Rejections returns the most frequent.
func (p Period) Rejections(q storage.Querier, limit int) ([]Rejection, error) {
	return storage.All[Rejection](q, `SELECT method || ' ' || route AS route, status, message, count(*) AS count,
		max(created_at) AS last_seen
		FROM rejected_requests WHERE`+inPeriod+`GROUP BY 1, 2, 3 ORDER BY 4 DESC, 5 DESC LIMIT ?4`, p.args(limit)...)
}
