package reportpages

import (
	"tapline/node/dashboard/ui"
	"tapline/node/refusal"
	"tapline/storage/installs"
	"tapline/storage/reporting"
	"tapline/storage/retention"
)

var errNoDevice = refusal.Invalid("this install has no device id")

func (p *Pages) export(v *ui.Visit, subject retention.Subject, id string) (err error) {
	var export any
	if subject == retention.Device {
		export, err = p.People.ExportDevice(v.Context(), v.Actor(), id)
	} else {
		export, err = p.People.ExportCustomer(v.Context(), v.Actor(), id)
	}
	if err != nil {
		return err
	}
	attach(v, string(subject)+"-export.json")
	return v.JSON(export)
}

func (p *Pages) downloadDevice(v *ui.Visit, install installs.Install) error {
	if install.DeviceID == "" {
		return errNoDevice
	}
	return p.export(v, retention.Device, string(install.DeviceID))
}

func (p *Pages) downloadCustomer(v *ui.Visit, customer reporting.Customer) error {
	return p.export(v, retention.Customer, string(customer.ID))
}

func (p *Pages) eraseDevice(v *ui.Visit, install installs.Install) error {
	if install.DeviceID == "" {
		return errNoDevice
	}
	if _, err := p.People.Erase(v.Context(), v.Actor(), retention.Device, string(install.DeviceID)); err != nil {
		return err
	}
	return v.Done(v.Path("installs"), "The device is erased, with its installs, events and sessions.")
}

func (p *Pages) eraseCustomer(v *ui.Visit, customer reporting.Customer) error {
	counts, err := p.People.Erase(v.Context(), v.Actor(), retention.Customer, string(customer.ID))
	if err != nil {
		return err
	}
	notice := "The customer is erased, with the devices that only they used."
	if kept := counts["shared_devices_kept"]; kept > 0 {
		notice += " Shared devices kept: " + ui.Count(kept) + "."
	}
	return v.Done(v.Path("customers"), notice)
}
