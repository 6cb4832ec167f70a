package links

import (
	"cmp"
	"fmt"
)

// Sort is what a list is in the order of.
type Sort string

// A link that was never changed counts as updated when it was created.
const (
	ByCreated Sort = "created"
	ByUpdated Sort = "updated"
	ByClicks  Sort = "clicks"
	BySlugs   Sort = "slug"

	ByCampaign Sort = "campaign" // has no Position, so it is paged by offset
)

// Order is a total order of links.
type Order struct {
	By        Sort
	Ascending bool
}

// NewestFirst is the order of a list that names none.
var NewestFirst = Order{By: ByCreated}

// Position is a link's place in an order.
type Position struct {
	Number int64  // a time or a count, or zero in the order of slugs
	Name   string // its id, or its slug in that order
}

// PositionOf returns where a link stands.
func (o Order) PositionOf(link Link) Position {
	switch o.By {
	case ByUpdated:
		return Position{int64(cmp.Or(link.UpdatedAt, link.CreatedAt)), link.ID}
	case ByClicks:
		return Position{link.ClickCount, link.ID}
	case BySlugs:
		return Position{Name: link.Slug}
	}
	return Position{int64(link.CreatedAt), link.ID}
}

// keys are the sort's value, and what breaks a tie. No index holds click_count, since each tap would move its entry.
func (o Order) keys() (value, tie string) {
	switch o.By {
	case ByUpdated:
		return `coalesce(updated_at, created_at)`, `id`
	case ByClicks:
		return `click_count`, `id`
	case BySlugs:
		return `slug COLLATE NOCASE`, `slug`
	case ByCampaign:
		template := `(SELECT %s FROM link_templates WHERE id = links.template_id)`
		return `coalesce(campaign, ` + fmt.Sprintf(template, "campaign") + `, utm_campaign, ` + fmt.Sprintf(template, "utm_campaign") +
			`, char(1114111)) COLLATE NOCASE`, `slug`
	}
	return `created_at`, `id`
}

func (o Order) sql() string {
	value, tie := o.keys()
	if o.Ascending {
		return ` ORDER BY ` + value + `, ` + tie
	}
	return ` ORDER BY ` + value + ` DESC, ` + tie + ` DESC`
}

// after returns the conditions for the links that follow a position.
func (o Order) after(bound *bindings, last Position) []string {
	value, tie := o.keys()
	lastTie := bound.add(last.Name)
	lastValue := lastTie
	if o.By != BySlugs {
		lastValue = bound.add(last.Number)
	}
	beyond := ` <`
	if o.Ascending {
		beyond = ` >`
	}
	pair := `(` + value + `, ` + tie + `)` + beyond + ` (` + lastValue + `, ` + lastTie + `)`
	if o.By == ByCreated {
		return []string{pair}
	}
	return []string{value + beyond + `= ` + lastValue, pair} // SQLite seeks by a pair only of plain columns
}
