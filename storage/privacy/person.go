package privacy

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/retention"
)

// A person's subjects. Each leads to those after it.
var subjects = []retention.Subject{retention.Customer, retention.Device, retention.Install, retention.Click}

// Person is a customer without their devices, or one device, or an install that sent no device id.
type Person struct {
	AccountID int64
	Subject   retention.Subject
	ID        string
}

// ids returns a query for the person's ids of a subject, since there can be too many to list, or "".
func (p Person) ids(subject retention.Subject) (query string, args []any) {
	var sources []string
	from := func(table string, columns retention.Columns) {
		by := map[retention.Subject]string{retention.Device: "device_id", retention.Install: "id"}[p.Subject]
		for _, column := range columns.Names() {
			sources = append(sources, `SELECT `+column+` FROM `+table+` WHERE user_id = ? AND `+by+` = ?`)
			args = append(args, p.AccountID, p.ID)
		}
	}
	switch {
	case subject == p.Subject:
		return `SELECT ?`, []any{p.ID}
	case subject == retention.Install && p.Subject == retention.Device:
		from("app_installs", "id")
	case subject == retention.Click && p.Subject != retention.Customer:
		from("app_installs", ownTapColumns["app_installs"])
		if p.Subject == retention.Device {
			from("clicks", "id")
		}
	}
	return strings.Join(sources, ` UNION ALL `), args
}

// tiedRows returns a selection for each tie that makes a table's rows the person's own.
func (p Person) tiedRows(table retention.Table) (selections []retention.Rows) {
	for _, tie := range table.Ties {
		if query, args := p.ids(tie.To); query != "" && tie.Effect != retention.Unlink {
			selections = append(selections, retention.TiedToQuery(table, tie, p.AccountID, query, args...))
		}
	}
	return selections
}

// Devices returns those that only this customer used, and the ids of the others.
func (p Person) Devices(q storage.Querier, tables retention.Catalog) (own []Person, shared []string, err error) {
	var all []use
	for _, table := range tables {
		for _, rows := range p.tiedRows(table) {
			uses, err := usesIn(q, table, rows)
			if err != nil {
				return nil, nil, err
			}
			all = append(all, uses...)
		}
	}
	slices.SortFunc(all, func(a, b use) int { return cmp.Or(cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.ID, b.ID)) })
	for _, used := range slices.Compact(all) {
		switch isShared, err := used.isShared(q, p.AccountID, p.ID, &sharing{}, new(math.MaxInt)); {
		case err != nil:
			return nil, nil, err
		case !isShared:
			own = append(own, Person{p.AccountID, used.Subject, used.ID})
		case used.Subject == retention.Device:
			shared = append(shared, used.ID)
		}
	}
	return own, shared, nil
}

// idsIn returns the wanted ids of a subject that occur in a selection from each table.
func idsIn(
	q storage.Querier, tables retention.Catalog, subject retention.Subject,
	selection func(retention.Table) retention.Rows, wanted func(id string) bool,
) (ids []string, err error) {
	for _, table := range tables {
		for _, tie := range table.TiesTo(subject) {
			condition, args := selection(table).Where(tie.By + " IS NOT NULL").SQL()
			if err := storage.Each(q, func(id string) error {
				if wanted(id) {
					ids = append(ids, id)
				}
				return nil
			}, `SELECT DISTINCT `+tie.By+` FROM `+table.Name+` WHERE `+condition, args...); err != nil {
				return nil, err
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}
