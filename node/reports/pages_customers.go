package reports

import (
	"strings"

	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/reports"
)

var customersPage, customerPage = newPage("customers"), newPage("customer")

func (p *pages) showCustomers(v *ui.Visit) error {
	page, err := ui.Paginate(v, func(limit, offset int) ([]reports.Customer, error) {
		return reports.Customers(v.DB(), v.Account.ID, v.Query("q"), limit, offset)
	})
	if err != nil {
		return err
	}
	for i, customer := range page.Rows {
		page.Rows[i].Email = masked(customer.Email)
	}
	return v.Render(customersPage, "Customers", struct {
		ui.Paged[reports.Customer]
		Credit string
	}{page, p.geoCredit()})
}

// masked keeps an email's first letter and its domain.
func masked(email storage.Text) storage.Text {
	if email == "" {
		return ""
	}
	var domain storage.Text
	if at := strings.LastIndex(string(email), "@"); at > 0 {
		domain = email[at:]
	}
	return storage.Text([]rune(email)[:1]) + "•••" + domain
}

func onCustomer(handle func(*ui.Visit, reports.Customer) error) ui.Handler {
	return func(v *ui.Visit) error {
		customer, err := reports.CustomerByID(v.DB(), v.Account.ID, v.Param("customer"))
		if err != nil {
			return err
		}
		return handle(v, customer)
	}
}

type customerDetail struct {
	Customer reports.Customer
	reports.History
	Install *installs.Install
	Tap     *clicks.Linked
	Credit  string
}

func (p *pages) showCustomer(v *ui.Visit, customer reports.Customer) (err error) {
	d := customerDetail{Customer: customer, Credit: p.geoCredit()}
	if d.History, err = reports.HistoryOf(v.DB(), v.Account.ID, string(customer.ID)); err != nil {
		return err
	}
	if d.Install, err = storage.Optional(installs.ByID(v.DB(), v.Account.ID, customer.InstallID)); err != nil {
		return err
	}
	if d.Install != nil && d.Install.Matched {
		if d.Tap, err = tapByID(v, string(d.Install.MatchedClickID)); err != nil {
			return err
		}
	}
	return v.Render(customerPage, "Customer", d)
}
