package costs

import (
	"errors"
	"net/http"
	"slices"

	"tapline/node/frame/refusal"
	"tapline/node/frame/ui"
	"tapline/node/frame/upload"
)

var previewPage = ui.NewPage(files, "templates/preview.html", "templates/parts.html")

func optionsForm(apps []ui.Field) ui.Form {
	fromFile := func(options ...ui.Option) []ui.Option {
		return append([]ui.Option{{Label: "As the file shows"}}, options...)
	}
	return ui.Form{Sections: []ui.Section{{
		Title: "What the file lacks", About: "Its dates, network, campaign, currency or ad account.", Folded: true,
		Fields: slices.Concat([]ui.Field{
			{Name: "from", Label: "First day", Half: true, Placeholder: datePattern},
			{Name: "to", Label: "Last day", Half: true, Placeholder: datePattern},
			{Name: "network", Label: "Network", Half: true},
			{Name: "campaign", Label: "Campaign", Half: true},
			{Name: "currency", Label: "Currency", Half: true},
			{Name: "ad_account", Label: "Ad account", Half: true, Hint: "If another has campaigns of the same name."},
		}, apps),
	}, {
		Title: "How to read and store it", About: "Dates, decimals, columns and what it replaces.", Folded: true,
		Fields: []ui.Field{
			{Name: "replace", Label: "On its days, replace", Kind: ui.Choice, Options: []ui.Option{
				{Label: "What suits the file"}, {Value: "rows", Label: "Only what a row overlaps"},
				{Value: "campaigns", Label: "All costs of its campaigns"}, {Value: "network", Label: "All costs of its network"},
			}},
			{
				Name: "dates", Label: "01/02/2027 is", Kind: ui.Choice, Half: true,
				Options: fromFile(ui.Option{Value: "dmy", Label: "1 February"}, ui.Option{Value: "mdy", Label: "2 January"}),
			},
			{
				Name: "decimal", Label: "Decimal mark", Kind: ui.Choice, Half: true,
				Options: fromFile(ui.Option{Value: "point", Label: "Point: 1,234.56"}, ui.Option{Value: "comma", Label: "Comma: 1.234,56"}),
			},
			{Name: "encoding", Label: "Encoding", Half: true, Placeholder: "utf-8"},
			{Name: "sheet", Label: "Sheet", Half: true},
			{Name: "column", Label: "Columns", Kind: ui.Paragraph, Placeholder: "Outlay=cost", Hint: "One HEADER=FIELD on each line."},
		},
	}}}
}

// preview carries the file back to the browser, so that the next step can go to any node.
type preview struct {
	Report
	Problem string
	Packed  string
	Form    *ui.Filled
}

func (s *Service) uploadFile(v *ui.Visit) error {
	var incoming upload.File
	defer incoming.Finish()
	if err := incoming.Receive(v); err != nil {
		return err
	}
	return v.Once(incoming.Data, func() error {
		options := optionsIn(v.PostForm)
		options.DryRun = !v.PostForm.Has("confirm")
		report, err := s.importFile(v.Context(), v.Actor(), incoming.Data, options, v.Hold)
		if err == nil && !options.DryRun {
			return v.Done(v.Path("costs"), noticeOf(report))
		}
		refused, _ := errors.AsType[*refusal.Error](err)
		if err != nil && (refused == nil || refused.Status != http.StatusBadRequest) {
			return err
		}
		return showPreview(v, &incoming, report, refused)
	})
}

func showPreview(v *ui.Visit, incoming *upload.File, report Report, refused *refusal.Error) error {
	apps, err := appFields(v)
	if err != nil {
		return err
	}
	form := optionsForm(apps)
	shown := preview{Report: report, Form: form.Fill(v, v.Path("costs", "upload"), nil)}
	if shown.Packed, err = incoming.Pack(); err != nil {
		return err
	}
	fillFrom(shown.Form, v.PostForm)
	if refused != nil {
		shown.Problem = form.Word(v, refused)
	}
	for i, part := range shown.Form.Parts {
		for j, input := range part.Inputs {
			if refused != nil && refused.Field == input.Name {
				part.Inputs[j].Error = "Fill this in, or correct it."
			}
			shown.Form.Parts[i].Open = shown.Form.Parts[i].Open || input.Value() != "" || part.Inputs[j].Error != ""
		}
	}
	return v.Render(previewPage, "Preview", shown)
}
