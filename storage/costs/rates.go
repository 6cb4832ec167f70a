package costs

import (
	"time"

	"tapline/storage"
	"tapline/storage/backlog"
	"tapline/storage/money"
)

// span is the days of a month on which an account has costs in one currency.
type span struct {
	Currency  string `db:"currency"`
	FirstDate string `db:"first_date"`
	LastDate  string `db:"last_date"`
	Into      string `db:"into"` // the account's currency
}

func spansBetween(q storage.Querier, accountID int64, firstDate, lastDate string) ([]span, error) {
	return storage.All[span](q, `SELECT currency, min(first_date) AS first_date, max(last_date) AS last_date,
		coalesce(`+money.AccountCurrencySQL("?1")+`, '') AS "into"
		FROM costs WHERE user_id = ?1 AND first_date BETWEEN substr(?2, 1, 7) AND ?3
		GROUP BY substr(first_date, 1, 7), currency ORDER BY 2, 1`, accountID, firstDate, lastDate)
}

func (s span) midnights() (days []storage.Time, err error) {
	day, err := time.Parse(time.DateOnly, s.FirstDate)
	for ; err == nil && day.Format(time.DateOnly) <= s.LastDate; day = day.AddDate(0, 0, 1) {
		days = append(days, storage.At(day))
	}
	return days, err
}

// factors turn costs into the account's currency, by their own currency, their month and their day.
type factors map[[2]string][32]money.Factor

func (f factors) of(currency, month string) [32]money.Factor { return f[[2]string{currency, month}] }

func factorsBetween(q storage.Querier, accountID int64, firstDate, lastDate string) (factors, error) {
	spans, err := spansBetween(q, accountID, firstDate, lastDate)
	if err != nil {
		return nil, err
	}
	all := factors{}
	for _, s := range spans {
		if all[[2]string{s.Currency, s.FirstDate[:len(monthLayout)]}], err = s.factors(q, accountID); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (s span) factors(q storage.Querier, accountID int64) (byDay [32]money.Factor, err error) {
	if s.Currency == s.Into {
		for day := range byDay {
			byDay[day] = 1
		}
		return byDay, nil
	}
	days, err := s.midnights()
	if err != nil {
		return byDay, err
	}
	found, err := money.FactorsOn(q, accountID, s.Currency, s.Into, days)
	copy(byDay[days[0].UTC().Day():], found)
	return byDay, err
}

// wantedFrom is the month at which the search for missing rates goes on.
type wantedFrom struct {
	Month string `json:"month"`
}

const wanting = backlog.Kind[wantedFrom]("costs.want_rates")

// RateWanting is how the primary does what WantRates has queued.
func RateWanting() backlog.Handler { return wanting.Handle(wantSome) }

// WantRates has the rates that an account's costs lack asked for, within moments. A currency's first rate
// shows which older days it lacks, so this is due whenever a wait ends, and when the account's currency changes.
func WantRates(tx *storage.Tx, accountID int64) error {
	isForeign, err := storage.One[bool](tx, `SELECT EXISTS (SELECT 1 FROM costs
		WHERE user_id = ?1 AND currency != `+money.AccountCurrencySQL("?1")+`)`, accountID)
	if isForeign {
		_, err = wanting.Queue(tx, accountID, "", wantedFrom{})
	}
	return err
}

func wantSome(tx *storage.Tx, accountID int64, from *wantedFrom) (done bool, err error) {
	for !tx.ShouldYield() {
		next, err := storage.One[storage.Text](tx, `SELECT substr(min(first_date), 1, 7) FROM costs
			WHERE user_id = ? AND first_date > ?`, accountID, dateIn(from.Month, 31))
		if err != nil || next == "" {
			return true, err
		}
		from.Month = string(next)
		spans, err := spansBetween(tx, accountID, from.Month, dateIn(from.Month, 31))
		if err != nil {
			return false, err
		}
		for _, s := range spans {
			if err := s.want(tx, accountID); err != nil {
				return false, err
			}
		}
	}
	return false, nil
}

func (s span) want(tx *storage.Tx, accountID int64) error {
	days, err := s.midnights()
	if err != nil || s.Currency == s.Into || s.Into == "" {
		return err
	}
	for _, day := range days {
		for _, currency := range []string{s.Currency, s.Into} {
			if _, err := money.Await(tx, accountID, currency, day); err != nil {
				return err
			}
		}
	}
	return nil
}
