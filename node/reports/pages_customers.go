package reports

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/reports"
)

var customersPage, customerPage = newPage("customers"), newPage("customer")

func (p *pages) showCustomers(v *ui.Visit) error {
	headings := []ui.Heading{{Name: "name", Label: "Customer"}, {Name: "seen", Label: "First seen", Numeric: true, Optional: true}}
	order := v.Headings("sort", "-seen", headings)
	page, err := ui.Paginate(v, func(limit, offset int) ([]customerRow, error) {
		return p.listCustomers(v, reports.CustomerOrder{ByName: order.By == "name", Ascending: !order.Descending}, limit, offset)
	})
	if err != nil {
		return err
	}
	return v.Render(customersPage, "Customers", struct {
		ui.Paged[customerRow]
		Headings []ui.Heading
		Credit   string
	}{page, headings, p.geoCredit()})
}

type customerRow struct {
	reports.Customer
	FirstCredit string
}

func (p *pages) listCustomers(v *ui.Visit, order reports.CustomerOrder, limit, offset int) ([]customerRow, error) {
	found, err := reports.Customers(v.DB(), p.people.Tables(), v.Account.ID, v.Query("q"), order, limit, offset)
	if err != nil {
		return nil, err
	}
	rows := make([]customerRow, len(found))
	for i, customer := range found {
		customer.Email = masked(customer.Email)
		rows[i].Customer = customer
		if rows[i].FirstCredit, _, err = firstCredit(v, customer); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// firstCredit names the link or the ad campaign that first brought a customer, and its tap.
func firstCredit(v *ui.Visit, customer reports.Customer) (name string, clickID storage.Text, err error) {
	touches, err := activity.FirstTouchesOf(v.DB(), v.Account.ID, customer.ID)
	first := touches.Credit(math.MaxInt64)
	if first == nil {
		return customer.Slug, "", err
	}
	ad, err := installs.CampaignBySeq(v.DB(), first.AdCampaignSeq)
	if ad == nil {
		return string(first.MatchedSlug), first.MatchedClickID, err
	}
	if ad.Campaign != "" && ad.Network != "" { // Apple's and Google's campaigns are only numbers
		return fmt.Sprintf("%s (%s)", ad.Campaign, ad.Network), "", nil
	}
	return ad.Name(), "", nil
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

func (p *pages) onCustomer(handle func(*ui.Visit, reports.Customer) error) ui.Handler {
	return func(v *ui.Visit) error {
		customer, err := reports.CustomerByID(v.DB(), p.people.Tables(), v.Account.ID, v.Param("customer"))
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

	FirstCredit string
}

func (p *pages) showCustomer(v *ui.Visit, customer reports.Customer) (err error) {
	d := customerDetail{Customer: customer, Credit: p.geoCredit()}
	if d.History, err = reports.HistoryOf(v.DB(), v.Account.ID, string(customer.ID)); err != nil {
		return err
	}
	if d.Install, err = storage.Optional(installs.ByID(v.DB(), v.Account.ID, customer.InstallID)); err != nil {
		return err
	}
	var clickID storage.Text
	if d.FirstCredit, clickID, err = firstCredit(v, customer); err != nil {
		return err
	}
	if d.Install != nil && d.Install.Matched {
		clickID = cmp.Or(clickID, d.Install.MatchedClickID)
	}
	if clickID != "" {
		if d.Tap, err = tapByID(v, string(clickID)); err != nil {
			return err
		}
	}
	return v.Render(customerPage, "Customer", d)
}
