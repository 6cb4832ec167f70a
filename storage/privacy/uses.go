package privacy

import (
	"slices"

	"tapline/storage"
	"tapline/storage/retention"
)

const (
	usesAtOnce = 10
	// Past this many, a shared device can be counted twice.
	mostShared = 1000
)

const installsOfDevices = `SELECT id FROM app_installs INDEXED BY app_installs_by_device
	WHERE user_id = ?1 AND device_id IN (SELECT value FROM json_each(?2))`

// use is a device that a customer used. An install that sent no device id is a device of its own.
type use struct {
	Subject retention.Subject `db:"subject"`
	ID      string            `db:"id"`
}

// How a customer's rows name a device and an install.
var useColumns = map[string]string{
	"events":       "device_id, iif(credit_basis = 'purchase', NULL, install_id) AS install_id",
	"app_sessions": "device_id, install_id",
	"customers":    "NULL AS device_id, first_install_id AS install_id",
}

func usesIn(q storage.Querier, table retention.Table, rows retention.Rows) ([]use, error) {
	if useColumns[table.Name] == "" {
		return nil, nil
	}
	condition, args := rows.SQL()
	return storage.All[use](q, `WITH seen AS (SELECT DISTINCT user_id, `+useColumns[table.Name]+` FROM `+table.Name+` WHERE `+condition+`)
		SELECT 'device' AS subject, device_id AS id FROM seen WHERE device_id IS NOT NULL
		UNION SELECT iif(i.device_id IS NULL, 'install', 'device'), coalesce(i.device_id, i.id)
			FROM seen CROSS JOIN app_installs i ON i.id = seen.install_id AND +i.user_id = seen.user_id`, args...)
}

// isShared reads all of a device's events, unless it finds another customer's.
func (u use) isShared(q storage.Querier, accountID int64, customerID string) (bool, error) {
	installs := `SELECT value FROM json_each(?2)`
	if u.Subject == retention.Device {
		installs = installsOfDevices
	}
	other := func(table, index, column, ids string) string {
		return `SELECT 1 FROM ` + table + ` INDEXED BY ` + table + `_by_` + index + ` WHERE user_id = ?1 AND customer_id <> ?3 AND ` + column + ` IN (` + ids + `)`
	}
	query := other("customers", "install", "first_install_id", installs)
	for _, table := range []string{"app_sessions", "events"} {
		query += ` UNION ALL ` + other(table, "install", "install_id", installs)
		if u.Subject == retention.Device {
			query += ` UNION ALL ` + other(table, "device", "device_id", `SELECT value FROM json_each(?2)`)
		}
	}
	return storage.One[bool](q, `SELECT EXISTS (`+query+`)`, accountID, storage.List([]string{u.ID}), customerID)
}

// judgeUses has the devices that nobody else used erased with their customer.
func (e Erasure) judgeUses(q storage.Querier, tables retention.Catalog) (Slice, error) {
	shared := make([]bool, min(len(e.Used), usesAtOnce))
	for i := range shared {
		var err error
		if shared[i], err = e.Used[i].isShared(q, e.AccountID, e.Customer); err != nil {
			return nil, err
		}
	}
	return func(tx *storage.Tx, e *Erasure) (bool, error) {
		for i, used := range e.Used[:len(shared)] {
			if shared[i] {
				e.keep(used)
				continue
			}
			if used.Subject == retention.Device {
				e.Counts["devices"]++
			}
			if err := e.add(tx, used.Subject, used.ID); err != nil {
				return false, err
			}
		}
		e.Used = e.Used[len(shared):]
		return false, e.removeTied(tx, tables)
	}, nil
}

func (e *Erasure) keep(used use) {
	reference := Reference(e.AccountID, used.Subject, used.ID)
	if used.Subject != retention.Device || slices.Contains(e.Shared, reference) {
		return
	}
	e.Counts["shared_devices_kept"]++
	if len(e.Shared) < mostShared {
		e.Shared = append(e.Shared, reference)
	}
}
