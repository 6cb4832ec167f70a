package privacy

import (
	"cmp"
	"slices"

	"tapline/storage"
	"tapline/storage/retention"
)

// The order in which a person's rows are dealt with.
var subjects = []retention.Subject{retention.Customer, retention.Device, retention.Install, retention.Click}

// Person is every id under which one person's rows are stored.
type Person struct {
	AccountID     int64
	IDs           map[retention.Subject][]string
	SharedDevices []string // that another customer used too, and that are not in IDs
}

// Find returns a device, an install or a customer. A customer comes with the
// devices that nobody else used.
func Find(q storage.Querier, accountID int64, subject retention.Subject, id string) (Person, error) {
	p := Person{AccountID: accountID, IDs: map[retention.Subject][]string{subject: {id}}}
	if subject == retention.Customer {
		err := p.addDevices(q, id)
		return p, err
	}
	return p, p.addInstallsAndTaps(q)
}

func (p *Person) addInstallsAndTaps(q storage.Querier) (err error) {
	devices := storage.List(p.IDs[retention.Device])
	p.IDs[retention.Install], err = storage.All[string](q, `SELECT value FROM json_each(?3)
		UNION SELECT id FROM app_installs WHERE user_id = ?1 AND device_id IN (SELECT value FROM json_each(?2))`,
		p.AccountID, devices, storage.List(p.IDs[retention.Install]))
	if err != nil {
		return err
	}
	p.IDs[retention.Click], err = storage.All[string](q, `
		WITH own AS (SELECT matched_click_id, routing_click_id, awaited_click_id FROM app_installs
			WHERE +user_id = ?1 AND id IN (SELECT value FROM json_each(?3)))
		SELECT id FROM (SELECT id FROM clicks WHERE user_id = ?1 AND device_id IN (SELECT value FROM json_each(?2))
			UNION SELECT matched_click_id FROM own UNION SELECT routing_click_id FROM own UNION SELECT awaited_click_id FROM own)
		WHERE id IS NOT NULL`, p.AccountID, devices, storage.List(p.IDs[retention.Install]))
	return err
}

// addDevices takes an install that sent no device id as a device of its own.
func (p *Person) addDevices(q storage.Querier, customerID string) error {
	type use struct {
		DeviceID  string `db:"device_id"`
		InstallID string `db:"install_id"`
	}
	uses, err := storage.All[use](q, `WITH seen AS (
			SELECT device_id, iif(credit_basis = 'purchase', NULL, install_id) AS install_id FROM events WHERE user_id = ?1 AND customer_id = ?2
			UNION SELECT device_id, install_id FROM app_sessions WHERE user_id = ?1 AND customer_id = ?2
			UNION SELECT NULL, first_install_id FROM customers WHERE user_id = ?1 AND customer_id = ?2)
		SELECT device_id, NULL AS install_id FROM seen WHERE device_id IS NOT NULL
		UNION SELECT i.device_id, iif(i.device_id IS NULL, i.id, NULL) FROM seen CROSS JOIN app_installs i ON i.id = seen.install_id AND +i.user_id = ?1
		ORDER BY 1, 2`, p.AccountID, customerID)
	if err != nil {
		return err
	}
	for _, used := range uses {
		subject := retention.Device
		if used.DeviceID == "" {
			subject = retention.Install
		}
		id := cmp.Or(used.DeviceID, used.InstallID)
		device, err := Find(q, p.AccountID, subject, id)
		if err != nil {
			return err
		}
		switch shared, err := device.usedByAnother(q, customerID); {
		case err != nil:
			return err
		case !shared:
			p.IDs[subject] = append(p.IDs[subject], id)
		case subject == retention.Device:
			p.SharedDevices = append(p.SharedDevices, id)
		}
	}
	return p.addInstallsAndTaps(q)
}

func (p *Person) usedByAnother(q storage.Querier, customerID string) (bool, error) {
	const (
		devices  = ` IN (SELECT value FROM json_each(?3))`
		installs = ` IN (SELECT value FROM json_each(?4))`
		other    = ` WHERE user_id = ?1 AND +customer_id <> ?2 AND `
	)
	return storage.One[bool](q, `SELECT EXISTS (
		SELECT 1 FROM events`+other+`device_id`+devices+` UNION ALL SELECT 1 FROM events`+other+`install_id`+installs+`
		UNION ALL SELECT 1 FROM app_sessions`+other+`device_id`+devices+` UNION ALL SELECT 1 FROM app_sessions`+other+`install_id`+installs+`
		UNION ALL SELECT 1 FROM customers`+other+`first_install_id`+installs+`)`,
		p.AccountID, customerID, storage.List(p.IDs[retention.Device]), storage.List(p.IDs[retention.Install]))
}

// eachTie visits the rows that the declarations tie to the person.
func (p *Person) eachTie(tables retention.Catalog, visit func(retention.Table, retention.Tie, retention.Rows) error) error {
	for _, subject := range subjects {
		if subject == retention.Customer && len(p.IDs[subject]) == 0 {
			continue
		}
		for _, table := range tables {
			for _, tie := range table.TiesTo(subject) {
				if err := visit(table, tie, retention.Tied(table, tie, p.AccountID, p.IDs[subject]...)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// namesIn returns the ids of a subject that occur in a selection from each table.
func namesIn(q storage.Querier, tables retention.Catalog, subject retention.Subject, selection func(retention.Table) retention.Rows, wanted func(id string) bool) (ids []string, err error) {
	for _, table := range tables {
		for _, tie := range table.TiesTo(subject) {
			if !slices.Contains(table.AllColumns(), tie.By) {
				continue // a condition cannot be read backwards
			}
			condition, args := selection(table).Where(tie.By + " IS NOT NULL").SQL()
			if err := storage.Each(q, func(id string) error {
				if wanted(id) && !slices.Contains(ids, id) {
					ids = append(ids, id)
				}
				return nil
			}, `SELECT DISTINCT `+tie.By+` FROM `+table.Name+` WHERE `+condition, args...); err != nil {
				return nil, err
			}
		}
	}
	return ids, nil
}
