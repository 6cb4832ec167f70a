package reports

import (
	"slices"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/money"
	"tapline/storage/retention"
)

// devicesOf selects the devices that a customer's events came from.
func devicesOf(customer string) string {
	return `(SELECT device_id FROM events INDEXED BY events_by_customer WHERE user_id = ?1 AND customer_id = ` + customer + `)`
}

// sharers is the rows of other customers on a customer's devices.
func sharers(customer string) string {
	return ` FROM events INDEXED BY events_by_device WHERE user_id = ?1
		AND device_id IN ` + devicesOf(customer) + ` AND customer_id != ` + customer
}

// Customer is a customer, with where they came from.
type Customer struct {
	activity.Customer
	// InstallID is that of the first identify; else of the earliest event that has
	// one; else the newest on any of their devices, credited ones first.
	InstallID string `db:"install_id"`
	Slug      string `db:"slug"`
	Country   string `db:"country"`
	Sharers   int64  `db:"sharers"` // other customers on their devices
}

// IsIdentified is false for a customer who is known only by the rows that carry their id.
func (c Customer) IsIdentified() bool { return c.Seq != 0 }

func findCustomers(q storage.Querier, rows, order string, args ...any) ([]Customer, error) {
	return storage.All[Customer](q, `WITH found AS MATERIALIZED (SELECT c.*, coalesce(
			(SELECT id FROM app_installs WHERE id = c.first_install_id),
			(SELECT install_id FROM events INDEXED BY events_by_customer
				WHERE user_id = ?1 AND customer_id = c.customer_id AND install_id IS NOT NULL ORDER BY created_at, seq LIMIT 1),
			(SELECT id FROM app_installs INDEXED BY app_installs_by_device
				WHERE user_id = ?1 AND device_id IN `+devicesOf("c.customer_id")+`
				ORDER BY matched DESC, created_at DESC LIMIT 1)) AS install_id
			FROM (`+rows+`) c)
		SELECT f.*, iif(i.matched, i.matched_slug, NULL) AS slug,
			coalesce(i.country,
				(SELECT country FROM clicks INDEXED BY clicks_by_id WHERE id = i.matched_click_id AND user_id = ?1)) AS country,
			(SELECT count(DISTINCT customer_id)`+sharers("f.customer_id")+`) AS sharers
		FROM found f LEFT JOIN app_installs i ON i.id = f.install_id AND +i.user_id = ?1 ORDER BY `+order, args...)
}

// CustomerOrder is that of identified customers. The zero one has the newest first.
type CustomerOrder struct{ ByName, Ascending bool }

func (o CustomerOrder) sql(prefix string) string {
	key, direction := prefix+"created_at", " DESC"
	if o.ByName {
		key = `coalesce(` + prefix + `name, ` + prefix + `customer_id) COLLATE NOCASE`
	}
	if o.Ascending {
		direction = ""
	}
	return key + direction + ", " + prefix + "seq" + direction
}

// Customers returns a page of those with some text in their id, name, email or phone. The one with
// just that id is first, then the identified ones in an order, and then the others by id.
func Customers(
	q storage.Querier, tables retention.Catalog, accountID int64, text string, order CustomerOrder, limit, offset int,
) (page []Customer, err error) {
	if exact, err := storage.Optional(CustomerByID(q, tables, accountID, text)); err != nil {
		return nil, err
	} else if exact != nil && offset == 0 {
		page = append(page, *exact)
	} else if exact != nil {
		offset--
	}
	matching := ` FROM customers WHERE user_id = ?1
		AND (?2 = '' OR customer_id != ?2 AND instr(` + storage.FoldSQL(`concat_ws(char(10), customer_id, name, email, phone)`) + `, ?3))`
	identified, err := findCustomers(q, `SELECT *`+matching+` ORDER BY `+order.sql("")+` LIMIT ?4 OFFSET ?5`,
		order.sql("f."), accountID, text, storage.Fold(text), limit-len(page), offset)
	if page = append(page, identified...); err != nil || len(page) == limit {
		return page, err
	}
	passed := offset
	if len(identified) == 0 && offset > 0 {
		if passed, err = storage.One[int](q, `SELECT count(*)`+matching, accountID, text, storage.Fold(text)); err != nil {
			return nil, err
		}
	}
	from := offset - passed
	to := from + limit - len(page)
	ids, err := unidentifiedIDs(q, tables, accountID, text, to+1)
	if err != nil {
		return nil, err
	}
	ids = slices.DeleteFunc(ids, func(id string) bool { return id == text })
	others, err := unidentified(q, accountID, ids[min(from, len(ids)):min(to, len(ids))]...)
	return append(page, others...), err
}

// CustomerByID returns a customer whom any of an account's rows names, or storage.ErrNotFound.
func CustomerByID(q storage.Querier, tables retention.Catalog, accountID int64, id string) (Customer, error) {
	found, err := findCustomers(q, `SELECT * FROM customers WHERE user_id = ?1 AND customer_id = ?2`, "1", accountID, id)
	if err != nil {
		return Customer{}, err
	} else if len(found) > 0 {
		return found[0], nil
	}
	if carried, err := isCarried(q, tables, accountID, id); err != nil {
		return Customer{}, err
	} else if !carried {
		return Customer{}, storage.ErrNotFound
	}
	if found, err = unidentified(q, accountID, id); err != nil {
		return Customer{}, err
	}
	return found[0], nil
}

// History is what a customer has done.
type History struct {
	EventCount    int64        `db:"events"`
	Leads         int64        `db:"leads"`
	Purchases     int64        `db:"purchases"`
	Refunds       int64        `db:"refunds"`
	Revenue       money.Amount `db:"revenue"`
	RevenueUnits  int64        `db:"revenue_units"` // a part of Revenue, added apart so that no sum overflows
	FirstPurchase storage.Time `db:"first_purchase"`
	Proceeds      Proceeds

	Unconverted         []money.Unconverted // what Revenue lacks
	Devices, SharedWith []string
	Referrals           []activity.Referral // made and received
	Activity            Activity
}

// The most rows of a History's lists.
const mostDevices, mostRelations = 20, 50

// HistoryOf returns a customer's history, as far as retention has kept it.
func HistoryOf(q storage.Querier, accountID int64, id string) (History, error) {
	const own = ` FROM events INDEXED BY events_by_customer WHERE user_id = ?1 AND customer_id = ?2`
	h, err := storage.One[History](q, `SELECT count(*) AS events, sum(type = 'lead') AS leads,
			sum(`+activity.SignSQL("own")+` > 0) AS purchases, sum(`+activity.SignSQL("own")+` < 0) AS refunds,
			sum(net % ?3) AS revenue, sum(net / ?3) AS revenue_units,
			min(iif(transaction_type = 'purchase', created_at, NULL)) AS first_purchase
		FROM (SELECT *, `+activity.NetRevenueSQL("events", "?1")+` AS net`+own+`) own`,
		accountID, id, int64(money.Unit))
	if err != nil {
		return h, err
	}
	h.Revenue = money.FromParts(h.RevenueUnits, int64(h.Revenue))
	if h.Unconverted, err = unconvertedOfCustomer(q, accountID, id); err != nil {
		return h, err
	}
	if h.Proceeds, err = proceedsOfCustomer(q, accountID, id); err != nil {
		return h, err
	}
	if h.Devices, err = storage.All[string](q, `SELECT device_id`+own+` AND device_id IS NOT NULL
		GROUP BY 1 ORDER BY max(created_at) DESC LIMIT ?3`, accountID, id, mostDevices); err != nil {
		return h, err
	}
	h.SharedWith, err = storage.All[string](q, `SELECT DISTINCT customer_id`+sharers("?2")+` ORDER BY 1 LIMIT ?3`,
		accountID, id, mostRelations)
	if err != nil {
		return h, err
	}
	if h.Referrals, err = storage.All[activity.Referral](q, `SELECT * FROM referrals WHERE user_id = ?1 AND referee_customer_id = ?2
		UNION ALL SELECT * FROM (SELECT * FROM referrals WHERE user_id = ?1 AND referrer_customer_id = ?2
		ORDER BY created_at DESC LIMIT ?3)`,
		accountID, id, mostRelations); err != nil {
		return h, err
	}
	h.Activity, err = readActivity(q, `customer_id = ?2`, `device_id IN `+devicesOf("?2"), accountID, id)
	return h, err
}
