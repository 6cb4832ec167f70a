package referrals

import (
	"embed"

	"tapline/node/frame/ui"
	"tapline/storage/activity"
)

//go:embed templates
var files embed.FS

var listPage = ui.NewPage(files, "templates/referrals.html")

// filter is a choice over the list. Its first option keeps all.
type filter struct {
	Name, Label string
	Options     []ui.Option
}

var filters = []filter{
	{"status", "Status", []ui.Option{{Label: "All"}, {Value: "converted", Label: "Counted"}, {Value: "rejected", Label: "Rejected"}}},
	{"paid", "Payment", []ui.Option{{Label: "All"}, {Value: "true", Label: "Paid"}, {Value: "false", Label: "Not paid"}}},
	{"flagged", "Flags", []ui.Option{{Label: "All"}, {Value: "true", Label: "Flagged"}}},
}

func pages() []ui.Route {
	return []ui.Route{ui.Get("/:account/referrals", ui.Viewer, showList, ui.Menu{Group: ui.Main, Label: "Referrals", Icon: "route", Order: 42})}
}

func showList(v *ui.Visit) error {
	search, err := searchOf(v.Account.ID, v.URL.Query())
	if err != nil {
		return err
	}
	search.Any = v.Query("q")
	page, err := ui.Paginate(v, func(limit, offset int) ([]activity.ListedReferral, error) { return search.Find(v.DB(), limit, offset) })
	if err != nil {
		return err
	}
	return v.Render(listPage, "Referrals", struct {
		ui.Paged[activity.ListedReferral]
		Filters  []filter
		Narrowed bool
	}{page, filters, search != activity.ReferralSearch{AccountID: v.Account.ID}})
}
