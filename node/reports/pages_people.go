package reports

import (
	"net/http"

	"tapline/node/frame/refusal"
	"tapline/node/frame/ui"
	"tapline/storage/installs"
	"tapline/storage/reports"
	"tapline/storage/retention"
)

var errNoDevice = refusal.Invalid("this install has no device id")

const stillErasing = "The erasure has begun, and goes on by itself. The audit log will show when it is done."

func (p *pages) export(v *ui.Visit, subject retention.Subject, id string) error {
	return p.people.Export(v.Context(), v.Actor(), subject, id, func() http.ResponseWriter {
		attach(v, string(subject)+"-export.json")
		return v.Stream()
	})
}

func (p *pages) downloadDevice(v *ui.Visit, install installs.Install) error {
	if install.DeviceID == "" {
		return errNoDevice
	}
	return p.export(v, retention.Device, string(install.DeviceID))
}

func (p *pages) downloadCustomer(v *ui.Visit, customer reports.Customer) error {
	return p.export(v, retention.Customer, string(customer.ID))
}

func (p *pages) eraseDevice(v *ui.Visit, install installs.Install) error {
	if install.DeviceID == "" {
		return errNoDevice
	}
	if outcome, err := p.people.Erase(v.Context(), v.Actor(), retention.Device, string(install.DeviceID)); err != nil {
		return err
	} else if !outcome.Erased {
		return v.Done(v.Path("installs"), stillErasing)
	}
	return v.Done(v.Path("installs"), "The device is erased, with its installs, events and sessions.")
}

func (p *pages) eraseCustomer(v *ui.Visit, customer reports.Customer) error {
	outcome, err := p.people.Erase(v.Context(), v.Actor(), retention.Customer, string(customer.ID))
	if err != nil {
		return err
	} else if !outcome.Erased {
		return v.Done(v.Path("customers"), stillErasing)
	}
	notice := "The customer is erased, with the devices that only they used."
	if kept := outcome.Deleted["shared_devices_kept"]; kept > 0 {
		notice += " Shared devices kept: " + ui.Count(kept) + "."
	}
	return v.Done(v.Path("customers"), notice)
}
