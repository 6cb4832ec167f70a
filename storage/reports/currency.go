package reports

import (
	"errors"
	"math"
	"slices"

	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/backlog"
	"tapline/storage/money"
)

// Frozen totals cannot be built again, so a change of currency converts them,
// newest first. Table unconverted_totals says which currency each is still in,
// however many changes overtake each other, and reads convert those as they go.

// ErrNoRate means that frozen revenue cannot be converted yet.
var ErrNoRate = errors.New("there is no exchange rate")

const converting = backlog.Kind[struct{}]("rollups.convert")

const (
	linksPerStep = 50
	// With no rates, a change is allowed once this many totals at most have shown no revenue.
	mostChecked = 100_000
)

// unconverted is the frozen totals up to a day and link that no earlier one covers.
type unconverted struct {
	AccountID int64  `db:"user_id"`
	Day       Day    `db:"last_day"`
	LinkSeq   int64  `db:"last_link_seq"`
	Currency  string `db:"old_currency"`
}

// oldCurrencyOf is SQL for the currency of a total of the account ?1, or NULL if it is the account's.
func oldCurrencyOf(day, link string) string {
	return `(SELECT old_currency FROM unconverted_totals WHERE user_id = ?1 AND (last_day, last_link_seq) >= (` + day + `, ` + link + `)
		ORDER BY last_day, last_link_seq LIMIT 1)`
}

func inAccountCurrency(amount string) string {
	currency := money.AccountCurrencySQL("?1")
	stored := `coalesce(` + oldCurrencyOf("r.day", "r.link_seq") + `, ` + currency + `)`
	return `iif(` + amount + ` != 0 AND r.day <= (SELECT max(last_day) FROM unconverted_totals WHERE user_id = ?1), ` +
		money.ConvertSQL(amount, stored, currency, "r.day") + `, ` + amount + `)`
}

// ConvertFrozen starts to put the revenue of an account's frozen days in the
// currency that it has just been given, at each day's rates.
func ConvertFrozen(tx *storage.Tx, accountID int64, from, to string) error {
	state, err := RollupStateOf(tx, accountID)
	if err != nil || state.Frozen == beforeTime {
		return err
	}
	known, err := money.KnownCurrencies(tx)
	if err != nil {
		return err
	}
	if !slices.Contains(known, from) || !slices.Contains(known, to) {
		return demandNoRevenue(tx, state)
	}
	// If an earlier change has converted nothing yet, its row still holds for them all.
	const note = `INSERT OR IGNORE INTO unconverted_totals VALUES (?, ?, ?, ?)`
	if _, err := tx.Exec(note, accountID, state.Frozen, int64(math.MaxInt64), from); err != nil {
		return err
	}
	if _, err := converting.Begin(tx, accountID, "", new(struct{}), convertSome); err != nil {
		return err
	}
	_, err = convertingDays.Begin(tx, accountID, "", &backlog.Position{}, convertDays)
	return err
}

func demandNoRevenue(q storage.Querier, state RollupState) error {
	needsRate, err := storage.One[bool](q, `SELECT count(*) > ?3 OR max(has_revenue)
		OR EXISTS (SELECT 1 FROM unconverted_totals WHERE user_id = ?1)
		FROM (SELECT day <= ?2 AND (revenue OR reopen_revenue) AS has_revenue FROM link_daily WHERE user_id = ?1 LIMIT ?3 + 1)`,
		state.AccountID, state.Frozen, mostChecked)
	if err == nil && needsRate {
		return ErrNoRate
	}
	return err
}

func convertSome(tx *storage.Tx, accountID int64, _ *struct{}) (done bool, err error) {
	account, err := storage.Optional(accounts.ByID(tx, accountID))
	if account == nil {
		return true, err
	}
	for {
		last, err := storage.All[unconverted](tx, `SELECT * FROM unconverted_totals WHERE user_id = ?
			ORDER BY last_day DESC, last_link_seq DESC LIMIT 2`, accountID)
		if err != nil || len(last) == 0 {
			return true, err
		}
		last = append(last, unconverted{Day: beforeTime})
		if err := last[0].shorten(tx, last[1], account.Currency); err != nil || tx.ShouldYield() {
			return false, err
		}
	}
}

// shorten converts the newest few totals of u, which begins after previous.
func (u unconverted) shorten(tx *storage.Tx, previous unconverted, to string) error {
	const forget = `DELETE FROM unconverted_totals WHERE user_id = ? AND last_day = ? AND last_link_seq = ?`
	if _, err := tx.Exec(forget, u.AccountID, u.Day, u.LinkSeq); err != nil || u.Currency == to {
		return err
	}
	const between = ` FROM link_daily INDEXED BY link_daily_by_day
		WHERE user_id = ? AND (day, link_seq) > (?, ?) AND (day, link_seq) <= (?, ?)`
	rest, err := storage.Optional(storage.One[unconverted](tx, `SELECT user_id, day AS last_day, link_seq AS last_link_seq`+between+`
		GROUP BY day, link_seq ORDER BY day DESC, link_seq DESC LIMIT 1 OFFSET ?`,
		u.AccountID, previous.Day, previous.LinkSeq, u.Day, u.LinkSeq, linksPerStep))
	if err != nil {
		return err
	}
	if rest != nil {
		rest.Currency, previous = u.Currency, *rest
		if _, err := storage.Insert(tx, "unconverted_totals", *rest); err != nil {
			return err
		}
	}
	rows, err := storage.All[linkRow](tx, `SELECT *`+between+` AND (revenue OR reopen_revenue)`,
		u.AccountID, previous.Day, previous.LinkSeq, u.Day, u.LinkSeq)
	if err != nil {
		return err
	}
	for _, row := range rows {
		if err := row.convert(tx, u.Currency, to); err != nil {
			return err
		}
		args := append([]any{row.Revenue, row.ReopenRevenue}, row.key()...)
		if _, err := tx.Exec(`UPDATE link_daily SET revenue = ?, reopen_revenue = ? WHERE `+linkRowKey, args...); err != nil {
			return err
		}
	}
	return nil
}

// toStoredCurrency puts a change to a frozen total in the currency that the total is still in.
func (r *linkRow) toStoredCurrency(q storage.Querier) error {
	if r.Revenue == 0 && r.ReopenRevenue == 0 {
		return nil
	}
	old, err := storage.One[storage.Text](q, `SELECT `+oldCurrencyOf("?2", "?3"), r.AccountID, r.Day, r.LinkSeq)
	if err != nil || old == "" {
		return err
	}
	account, err := accounts.ByID(q, r.AccountID)
	if err != nil {
		return err
	}
	return r.convert(q, account.Currency, string(old))
}

func (r *linkRow) convert(q storage.Querier, from, to string) error {
	for _, amount := range []*money.Amount{&r.Revenue, &r.ReopenRevenue} {
		if *amount == 0 {
			continue
		}
		exchanged, err := money.Convert(q, *amount, from, to, storage.Time(r.Day))
		if err != nil {
			return err
		} else if exchanged == nil {
			return ErrNoRate
		}
		*amount = *exchanged
	}
	return nil
}
