// Package consents holds what people have said about their data going to other services.
package consents

import (
	"cmp"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/retention"
)

// Retention declares the family's table.
var Retention = []retention.Table{{
	Name: "consents", About: "Whether a person lets their data go to ad networks and analytics services",
	Age: "stated_at", Since: "it was last stated", Delete: retention.AccountWindow, Only: "ads IS NOT 0 AND analytics IS NOT 0",
	Fate:     "A refusal stays until the person is erased.",
	Plain:    "seq user_id stated_at",
	Personal: "device_id customer_id click_id ads analytics",
	Ties:     []retention.Tie{retention.Device.By("device_id"), retention.Customer.By("customer_id"), retention.Click.By("click_id")},
}}

// The EU, its regions that have codes of their own, the rest of the EEA, the UK
// and Switzerland; then what geo databases say when they know no country.
var countries = strings.Fields(`AT BE BG HR CY CZ DK EE FI FR DE GR HU IE IT LV LT LU MT NL PL PT RO SK SI ES SE
	AX GF GP MF MQ RE YT  IS LI NO  GB GI CH  EU ZZ`)

// NeededIn reports whether people in a country must agree first. An unknown country could be any.
func NeededIn(country storage.Text) bool {
	return country == "" || slices.Contains(countries, string(country))
}

// Person has exactly one id.
type Person struct {
	DeviceID   storage.Text `db:"device_id" json:"device_id" cut:"128" identifier:""`
	CustomerID storage.Text `db:"customer_id" json:"customer_id" cut:"200"`
	ClickID    storage.Text `db:"click_id" json:"click_id"`
}

// Answers are nil where none was given.
type Answers struct {
	Ads       *bool `db:"ads" json:"ads"`
	Analytics *bool `db:"analytics" json:"analytics"`
}

// Refusals leaves out each yes.
func (a Answers) Refusals() Answers {
	no := func(answer *bool) *bool {
		if answer != nil && *answer {
			return nil
		}
		return answer
	}
	return Answers{no(a.Ads), no(a.Analytics)}
}

// Consent is one row, under the API's names.
type Consent struct {
	Seq       int64 `db:"seq" json:"-"`
	AccountID int64 `db:"user_id" json:"-"`
	Person
	Answers
	StatedAt storage.Time `db:"stated_at" json:"stated_at" openapi:"required"`
}

// State stores a person's answers. One that is nil stays as it was.
func State(tx *storage.Tx, accountID int64, who Person, answers Answers) (Consent, error) {
	stated := Consent{AccountID: accountID, Person: who, Answers: answers, StatedAt: tx.Now()}
	found, err := Of(tx, accountID, who)
	if err != nil {
		return stated, err
	} else if len(found) == 0 {
		_, err := storage.Insert(tx, "consents", stated)
		return stated, err
	}
	stored := found[0]
	stated.Seq, stated.Ads, stated.Analytics = stored.Seq, cmp.Or(answers.Ads, stored.Ads), cmp.Or(answers.Analytics, stored.Analytics)
	return stated, storage.Save(tx, "consents", stored, stated)
}

// Of returns what has been stated under any of the ids.
func Of(q storage.Querier, accountID int64, people ...Person) ([]Consent, error) {
	var devices, customers, clicks []storage.Text
	for _, p := range people {
		devices, customers, clicks = append(devices, p.DeviceID), append(customers, p.CustomerID), append(clicks, p.ClickID)
	}
	under := func(name, ids string) string {
		return `SELECT c.* FROM json_each(` + ids + `) j CROSS JOIN consents c INDEXED BY consents_by_` + name +
			` ON c.user_id = ?1 AND c.` + name + `_id = j.value`
	}
	return storage.All[Consent](q, under("device", "?2")+` UNION ALL `+under("customer", "?3")+` UNION ALL `+under("click", "?4"),
		accountID, storage.List(devices), storage.List(customers), storage.List(clicks))
}

// Joined makes one of a person's several statements. A no under any id outweighs a yes under another.
func Joined(all []Consent) (joined Answers) {
	stricter := func(a, b *bool) *bool {
		if a == nil || b != nil && !*b {
			return b
		}
		return a
	}
	for _, c := range all {
		joined = Answers{stricter(joined.Ads, c.Ads), stricter(joined.Analytics, c.Analytics)}
	}
	return joined
}
