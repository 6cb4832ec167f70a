package postbacks

import (
	"cmp"
	"embed"
	"slices"
	"strings"

	"tapline/node/decisions/postback"
	"tapline/node/frame/ui"
	"tapline/node/reports"
	"tapline/storage/postbacks"
	engine "tapline/storage/reports"
)

//go:embed templates
var files embed.FS

var (
	reportPage = ui.NewPage(files, "templates/tabs.html", "templates/postbacks.html")
	setupPage  = ui.NewPage(files, "templates/tabs.html", "templates/setup.html")
)

func (s *Service) pages() []ui.Route {
	menu := ui.Menu{Group: ui.Main, Label: "Postbacks", Icon: "megaphone", Order: 35, Scoped: true}
	return []ui.Route{
		ui.Get("/:account/postbacks", ui.Viewer, reports.Scoping{}.Handler(s.showReport), menu),
		ui.Get("/:account/postbacks/setup", ui.Viewer, showSetup),
	}
}

var reasons = map[string]string{
	postbacks.Development:               "Signed with a development key",
	postbacks.Lost:                      "Another network won",
	postbacks.UnknownApp:                "None of your apps has this App Store id",
	string(postback.Malformed):          "Not a postback",
	string(postback.BadSignature):       "Apple's signature does not fit",
	string(postback.UnknownKey):         "Signed with a key that is not known as Apple's",
	string(postback.UnsupportedVersion): "A version of SKAdNetwork other than 2.1 to 4.0",
}

// row is a line of the table, whatever it is split by.
type row struct {
	Name, Note, Path string
	postbacks.Counts
}

type valueWindow struct {
	Title  string
	Values []postbacks.Value
}

type shownReport struct {
	PostbackReport
	Any         bool     // a postback has ever come
	Unapplied   []string // the filters of other reports that say nothing of a postback
	By          string
	Splits      []ui.Option
	Headings    []ui.Heading
	Rows        ui.Paged[row]
	Windows     []valueWindow
	Reasons     map[string]string
	RefusalDays int
}

var splits = []ui.Option{{Value: "network", Label: "Network"}, {Value: "source", Label: "Source"}, {Value: "day", Label: "Day"}}

func (s *Service) showReport(v *ui.Visit, scope reports.Scope) (err error) {
	shown := shownReport{Splits: splits, Reasons: reasons, RefusalDays: postbacks.RefusalDays}
	if shown.PostbackReport, err = s.report(v.Context(), v.Account.ID, scope, v.Query(sourceParameter)); err != nil {
		return err
	} else if shown.Any, err = postbacks.Any(v.DB(), v.Account.ID); err != nil {
		return err
	}
	applies := func(name string) bool { return slices.Contains(dimensions, engine.Dimension(name)) }
	v.Scope.Dimensions = slices.DeleteFunc(v.Scope.Dimensions, func(d ui.Option) bool { return !applies(d.Value) })
	for _, filter := range v.Scope.Filters {
		if !applies(filter.Value) {
			shown.Unapplied = append(shown.Unapplied, filter.Label)
		}
	}
	shown.addTable(v)
	shown.Windows = []valueWindow{{Title: "Days 0 to 2"}, {Title: "Days 3 to 7"}, {Title: "Days 8 to 35"}}
	for _, value := range shown.Values {
		shown.Windows[value.Window].Values = append(shown.Windows[value.Window].Values, value)
	}
	return v.Render(reportPage, "Postbacks", shown)
}

func (r *shownReport) addTable(v *ui.Visit) {
	split := splits[max(slices.IndexFunc(splits, func(o ui.Option) bool { return o.Value == v.Query("by") }), 0)]
	r.By = split.Value
	rows, order := r.rows(v), "-installs"
	if r.By == "day" {
		order = "-name"
	}
	r.Headings = ui.Sort(v, "sort", order, rows,
		ui.ByText("name", split.Label, func(r row) string { return r.Name }),
		ui.ByNumber("installs", "Installs", func(r row) int64 { return r.Installs }),
		ui.ByNumber("redownloads", "Redownloads", func(r row) int64 { return r.Redownloads }),
		ui.ByNumber("reengagements", "Re-engagements", func(r row) int64 { return r.Reengagements }).Wide(),
		ui.ByNumber("clicks", "After a click", func(r row) int64 { return r.Clicks }).Wide(),
		ui.ByNumber("views", "After a view", func(r row) int64 { return r.Views }).Wide())
	r.Rows = ui.PaginateAll(v, rows)
}

// networkLabel leaves a network's id at Apple as it is.
func networkLabel(name string) string {
	if strings.Contains(name, ".") {
		return name
	}
	return ui.Label(name)
}

// rows lead from a network to its sources, and from a source to its days.
func (r *shownReport) rows(v *ui.Visit) (rows []row) {
	only := func(network string) string { return reports.FilterParameter(engine.Filter{Values: []string{network}}) }
	switch r.By {
	case "network":
		for _, n := range r.Networks {
			rows = append(rows, row{Name: networkLabel(n.Network), Path: v.With("network", only(n.Network), "by", "source"), Counts: n.Counts})
		}
	case "source":
		for _, s := range r.Sources {
			path := v.With("network", only(s.NetworkID), sourceParameter, s.Source, "by", "day", "sort", "")
			rows = append(rows, row{cmp.Or(s.Source, engine.None), networkLabel(s.Network), path, s.Counts})
		}
	default:
		for _, day := range r.Days {
			rows = append(rows, row{Name: day.Date, Counts: day.Counts})
		}
	}
	return rows
}
