package costs

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"tapline/node/costs/costfile"
	"tapline/node/frame/refusal"
	"tapline/node/frame/ui"
	"tapline/storage/links"
)

const datePattern = "YYYY-MM-DD"

// appFields is one field, or none for an account that has no apps to choose between.
func appFields(v *ui.Visit) ([]ui.Field, error) {
	apps, err := links.Apps(v.DB(), v.Account.ID)
	if len(apps) < 2 {
		return nil, err
	}
	field := ui.Field{Name: "app", Label: "App", Kind: ui.Choice, Half: true, Options: []ui.Option{{Label: "Not said"}}}
	for _, app := range apps {
		field.Options = append(field.Options, ui.Option{Value: app.ID, Label: app.Name})
	}
	return []ui.Field{field}, err
}

func showEntry(v *ui.Visit) error {
	apps, err := appFields(v)
	if err != nil {
		return err
	}
	form := ui.Single("One campaign's cost", "It replaces what the campaign has on the same days.", "Add the cost", append([]ui.Field{
		{Name: "network", Label: "Network", Required: true, Half: true, Placeholder: "meta", Hint: "Or the utm_source of its links."},
		{Name: "campaign", Label: "Campaign", Required: true, Half: true},
		{Name: "date", Label: "Day", Required: true, Half: true, Placeholder: datePattern},
		{Name: "last_date", Label: "Last day", Half: true, Placeholder: datePattern, Hint: "To spread the cost evenly over a period."},
		{Name: "cost", Label: "Cost", Required: true, Half: true, Placeholder: "1250.00"},
		{Name: "currency", Label: "Currency", Half: true, Placeholder: v.Account.Currency},
	}, apps...)...)
	return v.Render(formPage, "Enter a cost", form.Fill(v, v.Path("costs", "new"), nil))
}

func (s *Service) enterCost(v *ui.Visit) error {
	get := func(name string) string { return strings.TrimSpace(v.PostForm.Get(name)) }
	amount, unit, err := costfile.ParseAmount(get("cost"), 0)
	if errors.Is(err, costfile.ErrAmbiguousAmount) {
		return refusal.InvalidField("cost", "%v; write it as 1234 or 1.2340", err)
	} else if err != nil {
		return refusal.InvalidField("cost", "%v", err)
	}
	typed, err := checkCurrency("currency", get("currency"))
	if err != nil {
		return err
	}
	currency, err := costfile.AgreedCurrency(typed, unit)
	if errors.Is(err, costfile.ErrNoCurrency) {
		currency, err = costfile.AgreedCurrency(v.Account.Currency, unit)
	}
	if err != nil {
		return refusal.InvalidField("currency", "must be the one that %s stands for", unit)
	}
	row := Row{
		Date: get("date"), LastDate: get("last_date"), Network: get("network"), Campaign: get("campaign"), App: get("app"),
		Cost: new(sentAmount(ui.Units(amount))), Currency: currency,
	}
	report, err := s.importRows(v.Context(), v.Actor(), []Row{row}, Options{}, func(int) string { return "" }, v.Hold)
	if err != nil {
		return err
	}
	return v.Done(v.Path("costs"), noticeOf(report))
}

func noticeOf(report Report) string {
	notice := "Stored " + cmp.Or(report.Added.String(), "no costs") + "."
	if report.Replaced.Campaigns > 0 {
		notice += " That replaced " + report.Replaced.String() + "."
	}
	return notice
}

var deletionForm = ui.Form{
	Submit: "Delete the costs", Danger: true, Confirm: "Delete these costs? Only an upload brings them back.",
	Sections: []ui.Section{{Title: "Which costs", About: "What you leave empty does not narrow them.", Fields: []ui.Field{
		{Name: "network", Label: "Network", Half: true},
		{Name: "campaign", Label: "Campaign", Half: true},
		{Name: "from", Label: "First day", Half: true, Placeholder: datePattern},
		{Name: "to", Label: "Last day", Half: true, Placeholder: datePattern},
		{Name: "ad_account", Label: "Ad account", Half: true},
	}}},
}

func showDeletion(v *ui.Visit) error {
	form := deletionForm.Fill(v, v.Path("costs", "delete"), nil)
	if v.Method != http.MethodPost {
		fillFrom(form, v.URL.Query())
	}
	return v.Render(formPage, "Delete costs", form)
}

// fillFrom is for a form that edits nothing, and still begins with values.
func fillFrom(form *ui.Filled, values url.Values) {
	for _, part := range form.Parts {
		for i := range part.Inputs {
			part.Inputs[i].Values = values[part.Inputs[i].Name]
		}
	}
}

func (s *Service) deleteSelected(v *ui.Visit) error {
	selection, err := readSelection(v.DB(), v.Account.ID, func(name string) string { return strings.TrimSpace(v.PostForm.Get(name)) })
	if err != nil {
		return err
	}
	deletion, err := s.delete(v.Context(), v.Actor(), selection, false)
	if err != nil {
		return err
	} else if deletion.Deleted.Campaigns == 0 {
		return refusal.Conflict("No stored cost fits.")
	}
	return v.Done(v.Path("costs"), "Deleted "+deletion.Deleted.String()+".")
}
