package privacy

import (
	"slices"

	"tapline/storage"
	"tapline/storage/privacy"
	"tapline/storage/retention"
)

// rowList is one of an export's lists of rows.
type rowList struct {
	name, table string
	only        string            // a condition, whose ? is the person's id
	without     retention.Columns // what names another customer
	uncounted   bool
}

var deviceLists = []rowList{
	{name: "installs", table: "app_installs"},
	{name: "clicks", table: "clicks"},
	{name: "events", table: "events"},
	{name: "app_opens", table: "app_opens"},
	{name: "device_pings", table: "device_days"},
	{name: "device_days", table: "device_days", uncounted: true},
	{name: "app_sessions", table: "app_sessions"},
	{name: "advertising_ids", table: "ad_identifiers"},
	{name: "referred_by", table: "referrals", without: "referrer_customer_id"},
}

var customerLists = []rowList{
	{name: "events", table: "events"},
	{name: "app_sessions", table: "app_sessions"},
	{name: "referred_by", table: "referrals", only: "+referrer_customer_id != ?", without: "referrer_customer_id"},
	{
		name:    "referrals_made",
		table:   "referrals",
		only:    "+referrer_customer_id = ?",
		without: "referee_customer_id install_id",
	},
}

var customerRecord = rowList{name: "customer", table: "customers"}

// exporter writes one person from one state of the database.
type exporter struct {
	*jsonWriter
	q      storage.Querier
	tables retention.Catalog
	counts privacy.Counts
}

func (e exporter) person(p privacy.Person, header ExportHeader) {
	e.open('{')
	e.members(header)
	if p.Subject == retention.Customer {
		e.customer(p)
	} else {
		e.device(p)
	}
	e.close('}')
	e.write([]byte{'\n'})
}

func (e exporter) device(p privacy.Person) {
	e.lists(p, deviceLists)
	e.other(p, deviceLists)
}

func (e exporter) customer(p privacy.Person) {
	var record privacy.Row
	e.each(p, customerRecord, func(row privacy.Row) { record = row })
	e.key(customerRecord.name)
	e.value(record)
	e.lists(p, customerLists)
	link, err := privacy.ReferralLink(e.q, p.AccountID, p.ID)
	e.fail(err)
	e.key("referral_link")
	e.value(link)
	e.key("devices")
	e.devices(p)
	e.other(p, append(slices.Clip(customerLists), customerRecord))
}

func (e exporter) devices(customer privacy.Person) {
	own, shared, err := customer.Devices(e.q, e.tables)
	e.fail(err)
	e.open('[')
	for _, device := range own {
		var shown CustomerDevice
		if device.Subject == retention.Device {
			shown.DeviceID = storage.Text(device.ID)
		}
		e.open('{')
		e.members(shown)
		e.device(device)
		e.close('}')
	}
	for _, id := range shared {
		e.value(CustomerDevice{DeviceID: storage.Text(id), Shared: true})
	}
	e.close(']')
}

func (e exporter) lists(p privacy.Person, lists []rowList) {
	for _, l := range lists {
		e.key(l.name)
		e.open('[')
		e.each(p, l, func(row privacy.Row) { e.value(row) })
		e.close(']')
	}
}

// other has a list for each further table that has rows.
func (e exporter) other(p privacy.Person, listed []rowList) {
	e.key("other")
	e.open('{')
	for _, table := range e.tables {
		if slices.ContainsFunc(listed, func(l rowList) bool { return l.table == table.Name }) {
			continue
		}
		opened := false
		e.each(p, rowList{table: table.Name, uncounted: true}, func(row privacy.Row) {
			if !opened {
				e.key(table.Name)
				e.open('[')
			}
			opened = true
			e.value(row)
		})
		if opened {
			e.close(']')
		}
	}
	e.close('}')
}

func (e exporter) each(p privacy.Person, l rowList, visit func(privacy.Row)) {
	if e.err != nil {
		return
	}
	table, _ := e.tables.Find(l.table)
	var rows int64
	e.fail(p.Each(e.q, table, func(row privacy.Row) error {
		for _, column := range l.without.Names() {
			delete(row, column)
		}
		rows++
		visit(row)
		return e.err
	}, l.only, p.ID))
	if !l.uncounted {
		e.counts[l.table] += rows
	}
}
