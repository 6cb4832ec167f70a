package privacyapi

import (
	"context"
	"slices"

	"tapline/node/fields"
	"tapline/node/manage"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/privacy"
	"tapline/storage/retention"
)

// ExportSubject is whom an export is about.
type ExportSubject struct {
	Type retention.Subject `json:"type"`
	ID   string            `json:"id"`
}

// ExportHeader begins every export.
type ExportHeader struct {
	Subject       ExportSubject `json:"subject"`
	Account       string        `json:"account"`
	ExportedAt    storage.Time  `json:"exported_at" openapi:"required"`
	RetentionDays int           `json:"retention_days"`
}

// DeviceRows is what is stored about a device.
type DeviceRows struct {
	Installs       []privacy.Row            `json:"installs"`
	Clicks         []privacy.Row            `json:"clicks"`
	Events         []privacy.Row            `json:"events"`
	AppOpens       []privacy.Row            `json:"app_opens"`
	DevicePings    []privacy.Row            `json:"device_pings"`
	DeviceDays     []privacy.Row            `json:"device_days"` // the same, under DecTog's other name
	AppSessions    []privacy.Row            `json:"app_sessions"`
	AdvertisingIDs []privacy.Row            `json:"advertising_ids"`
	ReferredBy     []privacy.Row            `json:"referred_by"`
	Other          map[string][]privacy.Row `json:"other"` // by table
}

// DeviceExport is the export of a device.
type DeviceExport struct {
	ExportHeader
	DeviceRows
}

// CustomerDevice has rows unless it is shared. An install that sent no device id has a null one.
type CustomerDevice struct {
	DeviceID storage.Text `json:"device_id"`
	Shared   bool         `json:"shared"`
	*DeviceRows
}

// CustomerExport is the export of a customer.
type CustomerExport struct {
	ExportHeader
	Customer      privacy.Row              `json:"customer" openapi:"nullable"`
	Events        []privacy.Row            `json:"events"`
	AppSessions   []privacy.Row            `json:"app_sessions"`
	ReferredBy    []privacy.Row            `json:"referred_by"`
	ReferralsMade []privacy.Row            `json:"referrals_made"`
	ReferralLink  privacy.Row              `json:"referral_link" openapi:"nullable"`
	Devices       []CustomerDevice         `json:"devices"`
	Other         map[string][]privacy.Row `json:"other"`
}

// exporter reads one person from one state of the database.
type exporter struct {
	q      storage.Querier
	tables retention.Catalog
	person privacy.Person
	counts privacy.Counts
}

// ExportDevice returns what the actor's account holds about a device.
func (p *People) ExportDevice(ctx context.Context, actor manage.Actor, id string) (export DeviceExport, err error) {
	export.ExportHeader, err = p.export(ctx, actor, retention.Device, id, func(e exporter) (err error) {
		export.DeviceRows, err = e.device(e.person)
		return err
	})
	return export, err
}

// ExportCustomer returns what the actor's account holds about a customer.
func (p *People) ExportCustomer(ctx context.Context, actor manage.Actor, id string) (export CustomerExport, err error) {
	header, err := p.export(ctx, actor, retention.Customer, id, func(e exporter) (err error) {
		if export, err = e.customer(); err == nil {
			export.Devices, err = e.devices()
		}
		return err
	})
	export.ExportHeader = header
	return export, err
}

// export fails unless the audit log has it.
func (p *People) export(ctx context.Context, actor manage.Actor, subject retention.Subject, id string, read func(exporter) error) (ExportHeader, error) {
	id = fields.Cut(id, longestID[subject])
	header, counts := ExportHeader{Subject: ExportSubject{subject, id}, ExportedAt: p.core.Now()}, privacy.Counts{}
	if err := p.core.Cluster.Settle(ctx); err != nil {
		return header, err
	}
	err := p.core.DB.View(ctx, func(q storage.Querier) error {
		account, err := accounts.ByID(q, actor.AccountID)
		if err != nil {
			return err
		}
		header.Account, header.RetentionDays = account.Username, account.WindowDays(p.core.Settings.Retention.Policy)
		person, err := privacy.Find(q, account.ID, subject, id)
		if err != nil {
			return err
		}
		return read(exporter{q, *p.tables, person, counts})
	})
	if err == nil {
		_, err = p.noteExport(ctx, exportNote{actor, subject, privacy.Reference(actor.AccountID, subject, id), counts})
	}
	return header, err
}

// take moves a table's rows out of what is left for Other.
func (e exporter) take(rows map[string][]privacy.Row, table string) []privacy.Row {
	taken := append([]privacy.Row{}, rows[table]...)
	e.counts[table] += int64(len(taken))
	delete(rows, table)
	return taken
}

func (e exporter) device(device privacy.Person) (DeviceRows, error) {
	rows, err := device.Export(e.q, e.tables, retention.Device, retention.Install, retention.Click)
	days := e.take(rows, "device_days")
	return DeviceRows{
		Installs: e.take(rows, "app_installs"), Clicks: e.take(rows, "clicks"), Events: e.take(rows, "events"),
		AppOpens: e.take(rows, "app_opens"), DevicePings: days, DeviceDays: days, AppSessions: e.take(rows, "app_sessions"),
		AdvertisingIDs: e.take(rows, "ad_identifiers"), Other: rows,
		ReferredBy: without(e.take(rows, "referrals"), "referrer_customer_id"),
	}, err
}

func (e exporter) customer() (CustomerExport, error) {
	id := e.person.IDs[retention.Customer][0]
	rows, err := e.person.Export(e.q, e.tables, retention.Customer)
	if err != nil {
		return CustomerExport{}, err
	}
	referrals := e.take(rows, "referrals")
	made := slices.DeleteFunc(slices.Clone(referrals), func(r privacy.Row) bool { return r["referrer_customer_id"] != id })
	received := slices.DeleteFunc(referrals, func(r privacy.Row) bool { return r["referrer_customer_id"] == id })
	export := CustomerExport{
		Events: e.take(rows, "events"), AppSessions: e.take(rows, "app_sessions"), Other: rows,
		ReferredBy: without(received, "referrer_customer_id"), ReferralsMade: without(made, "referee_customer_id", "install_id"),
	}
	if record := e.take(rows, "customers"); len(record) > 0 {
		export.Customer = record[0]
	}
	export.ReferralLink, err = privacy.ReferralLink(e.q, e.person.AccountID, id)
	return export, err
}

func (e exporter) devices() ([]CustomerDevice, error) {
	devices := []CustomerDevice{}
	var covered []string // installs
	for _, subject := range []retention.Subject{retention.Device, retention.Install} {
		for _, id := range e.person.IDs[subject] {
			if slices.Contains(covered, id) {
				continue
			}
			device, err := privacy.Find(e.q, e.person.AccountID, subject, id)
			if err != nil {
				return nil, err
			}
			rows, err := e.device(device)
			if err != nil {
				return nil, err
			}
			shown := CustomerDevice{DeviceRows: &rows}
			if subject == retention.Device {
				shown.DeviceID = storage.Text(id)
			}
			devices, covered = append(devices, shown), append(covered, device.IDs[retention.Install]...)
		}
	}
	for _, id := range e.person.SharedDevices {
		devices = append(devices, CustomerDevice{DeviceID: storage.Text(id), Shared: true})
	}
	return devices, nil
}

// without takes out what names another customer.
func without(rows []privacy.Row, columns ...string) []privacy.Row {
	for _, row := range rows {
		for _, column := range columns {
			delete(row, column)
		}
	}
	return rows
}
