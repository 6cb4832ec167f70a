package privacy

import (
	"errors"
	"slices"

	"tapline/storage"
	"tapline/storage/backlog"
	"tapline/storage/installs"
	"tapline/storage/retention"
)

const (
	usesAtOnce = 10
	// Past this many, a shared device can be counted twice.
	mostShared = 1000
)

// use is a device that a customer used. An install that sent no device id is a device of its own.
type use struct {
	Subject retention.Subject `db:"subject"`
	ID      string            `db:"id"`
}

// How a customer's rows name a device and an install.
var useColumns = map[string]string{
	"events":       "iif(customer_implied, NULL, device_id) AS device_id, iif(customer_implied OR credit_basis = 'purchase', NULL, install_id) AS install_id",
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

// sharing is how far the search for another customer on a device has come.
type sharing struct {
	// The install in hand. There is none for the device's own rows, which come first.
	InstallID   string       `json:",omitzero"`
	InstallSeq  int64        `json:",omitzero"`
	InstalledAt storage.Time `json:",omitzero"`
	backlog.Position
}

// isShared reads on, until it finds another customer's row or has no more.
// It returns errLookIsOver once it has spent the budget, which counts rows.
func (u use) isShared(q storage.Querier, accountID int64, customerID string, at *sharing, budget *int) (bool, error) {
	others := func(table, index, column, id, time string) backlog.Range {
		return backlog.Range{
			Index: table + ` INDEXED BY ` + table + `_by_` + index + ` WHERE user_id = ?1 AND ` + column + ` = ?2`, Time: time,
			Wanted: `(customer_id != ?3) IS TRUE`, Args: []any{accountID, id, customerID},
		}
	}
	for {
		ranges := []backlog.Range{
			others("app_sessions", "device", "device_id", u.ID, ""),
			others("events", "device", "device_id", u.ID, "created_at"),
		}
		if u.Subject == retention.Install {
			at.InstallID = u.ID
		}
		if id := at.InstallID; id != "" {
			ranges = []backlog.Range{
				others("customers", "install", "first_install_id", id, ""),
				others("app_sessions", "install", "install_id", id, ""),
				others("events", "install", "install_id", id, ""),
			}
		}
		switch found, done, err := backlog.Find(q, &at.Position, budget, ranges...); {
		case found || err != nil || done && u.Subject == retention.Install:
			return found, err
		case !done:
			return false, errLookIsOver
		}
		next, err := storage.Optional(storage.One[installs.Install](q, `SELECT seq, id, created_at
			FROM app_installs INDEXED BY app_installs_by_device
			WHERE user_id = ? AND device_id = ? AND (created_at, seq) > (?, ?) ORDER BY created_at, seq LIMIT 1`,
			accountID, u.ID, int64(at.InstalledAt), at.InstallSeq))
		if next == nil {
			return false, err
		}
		*at = sharing{InstallID: next.ID, InstallSeq: next.Seq, InstalledAt: next.CreatedAt}
	}
}

// judgeUses has the devices that nobody else used erased with their customer.
func (e Erasure) judgeUses(q storage.Querier, tables retention.Catalog) (Slice, error) {
	var shared []bool
	at, budget := e.Sharing, rowsPerLook
	for _, used := range e.Used[:min(len(e.Used), usesAtOnce)] {
		isShared, err := used.isShared(q, e.AccountID, e.Customer, &at, &budget)
		if errors.Is(err, errLookIsOver) {
			break
		} else if err != nil {
			return nil, err
		}
		shared, at = append(shared, isShared), sharing{}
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
		e.Used, e.Sharing = e.Used[len(shared):], at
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
