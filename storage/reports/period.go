package reports

import (
	"tapline/storage"
	"tapline/storage/installs"
)

const inPeriod = ` user_id = ?1 AND created_at >= ?2 AND created_at < ?3 `

var (
	isFirstInstall  = installs.FirstSQL("")
	installPlatform = installs.PlatformSQL("os")
)

// withErased selects columns from a table, and from what erasures have left of it.
func withErased(table, erased, columns string) string {
	return `(SELECT ` + columns + ` FROM ` + table + ` UNION ALL SELECT ` + columns + ` FROM ` + erased + `)`
}

// allInstalls has, beside the columns named, those of inPeriod and isFirstInstall.
func allInstalls(columns string) string {
	return withErased("app_installs", "erased_installs", "user_id, created_at, is_reinstall, install_state, "+columns)
}

// Period is an account's rows from one time up to another, which is left out.
type Period struct {
	AccountID int64
	From, To  storage.Time
}

func (p Period) args(more ...any) []any {
	return append([]any{p.AccountID, int64(p.From), int64(p.To)}, more...)
}

// Share is a line of a top list.
type Share struct {
	Name  string `db:"name" json:"name"`
	Count int64  `db:"count" json:"count"`
}

// installsBy counts the installs that meet a condition, by a value. A limit of -1 is none.
func (p Period) installsBy(q storage.Querier, rows, value, condition string, limit int) ([]Share, error) {
	return storage.All[Share](q, `SELECT `+value+` AS name, count(*) AS count FROM `+rows+` WHERE`+inPeriod+`AND `+condition+`
		GROUP BY 1 HAVING name IS NOT NULL ORDER BY 2 DESC, 1 LIMIT ?4`, p.args(limit)...)
}

// Referrals counts those that converted.
func (p Period) Referrals(q storage.Querier) (int64, error) {
	return storage.One[int64](q, `SELECT count(*) FROM `+withErased("referrals", "erased_referrals", "user_id, created_at, status")+`
		WHERE`+inPeriod+`AND status = 'converted'`, p.args()...)
}

// Flags counts the first installs that a fraud rule flagged, and those that it acted on.
type Flags struct {
	Rule    string `db:"rule" json:"rule,omitempty"`
	Flagged int64  `db:"flagged" json:"flagged"`
	Blocked int64  `db:"blocked" json:"blocked"`
}

// Fraud returns the flags in all, and by rule.
func (p Period) Fraud(q storage.Querier) (all Flags, rules []Flags, err error) {
	flagged := ` WHERE` + inPeriod + `AND ` + installs.FlaggedSQL("")
	rows := allInstalls("fraud_flags, blocked_by")
	all, err = storage.One[Flags](q, `SELECT count(*) AS flagged, count(blocked_by) AS blocked FROM `+rows+flagged, p.args()...)
	if err != nil {
		return all, nil, err
	}
	rules, err = storage.All[Flags](q, `SELECT flag.value AS rule, count(*) AS flagged,
			sum(flag.value IN (SELECT value FROM json_each(blocked_by))) AS blocked
		FROM `+rows+` CROSS JOIN json_each(fraud_flags) flag`+flagged+` GROUP BY 1 ORDER BY 2 DESC, 1`, p.args()...)
	return all, rules, err
}
