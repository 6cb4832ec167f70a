package reports

import (
	"cmp"
	"fmt"
	"slices"

	"tapline/node/frame/ui"
	"tapline/storage/activity"
	"tapline/storage/installs"
	"tapline/storage/reports"
	"tapline/storage/webhooks"
)

const recentRows = 12

var overviewPage = newPage("overview")

type overview struct {
	Overview
	Tiles    []ui.Tile
	Tables   []lines
	Lists    []bars
	Rules    table[Flags]
	NoFraud  string // why there is no count of it
	Installs []installs.Install
	Events   []activity.Event
	Credit   string
	Webhooks []webhooks.Trouble
}

// table is rows in the order that the visit asks for.
type table[T any] struct {
	Headings []ui.Heading
	Rows     []T
	Others   int // how many are left out
}

// sorted orders all the rows before it keeps the first, so that the largest by any column are among those.
func sorted[T any](v *ui.Visit, parameter, usual string, most int, rows []T, columns ...ui.Sortable[T]) table[T] {
	rows = slices.Clone(rows)
	headings := ui.Sort(v, parameter, usual, rows, columns...)
	return table[T]{headings, rows[:min(len(rows), most)], max(0, len(rows)-most)}
}

// card is the frame of a list. More leads to the whole of it, and Unknown stands in for it.
type card struct {
	Title, Unit, More, Unknown string
	Partial                    bool
}

type lines struct {
	card
	table[namedLine]
	NoClicks bool // they do not have a filter
}

type namedLine struct {
	Line
	Name, Path string
}

type bars struct {
	card
	Bars []ui.Bar
}

func (p *pages) showOverview(v *ui.Visit, s Scope) (err error) {
	if s = s.ForChart(); v.Query("part") == "visitors" {
		visitors, err := p.Visitors(v.Context(), v.Account.ID, s)
		if err != nil {
			return err
		}
		return v.RenderPart(overviewPage, "visitors", visitorsTile(v, s, visitors))
	}
	render, o := renderer(v), overview{Credit: p.geoCredit()}
	if o.Overview, err = p.overviewOf(v.Context(), v.Account, s, shownMetrics); err != nil {
		return err
	}
	if o.Installs, err = reports.RecentInstalls(v.DB(), v.Account.ID, recentRows); err != nil {
		return err
	}
	if o.Events, err = reports.RecentEvents(v.DB(), v.Account.ID, recentRows); err != nil {
		return err
	}
	if o.Webhooks, err = webhooks.Troubles(v.DB(), v.Account.ID); err != nil {
		return err
	}
	o.addTiles(v, s)
	o.addCards(v, s)
	return render(overviewPage, "Overview", o)
}

// Unused reports whether the account has nothing to show yet.
func (o overview) Unused() bool {
	return o.clicks() == 0 && len(o.Installs) == 0 && len(o.Filters) == 0
}

func (o *overview) addTiles(v *ui.Visit, s Scope) {
	installs, leads := ui.Count(o.Total.Figures().MatchedInstalls)+" matched", "Events of the type lead"
	if !o.FraudPartial {
		installs += " · " + ui.Count(o.Fraud.Flagged) + " flagged"
	}
	if o.Referrals != nil {
		leads = "Referrals: " + ui.Count(*o.Referrals)
	}
	o.Tiles = []ui.Tile{
		o.Tile(v, "clicks", "Bots are not counted"), visitorsTile(v, s, o.Visitors),
		o.Tile(v, "installs", installs), o.Tile(v, "conversion", "Matched installs per click"),
		o.Tile(v, "revenue", "After refunds"), o.Tile(v, "leads", leads),
		o.Tile(v, "opens", "Of the app, by a link"), o.Tile(v, "reinstalls", "On a device seen before"),
	}
}

func visitorsTile(v *ui.Visit, s Scope, visitors *Visitors) ui.Tile {
	const name = "Unique visitors"
	if len(s.Filters) > 0 {
		return ui.Tile{Name: name, Value: "–", Note: "Cannot be filtered"}
	} else if visitors == nil {
		return ui.Tile{Name: name, Value: "…", Note: "Counting", Slow: "visitors"}
	}
	shown, verb := ui.Tile{Name: name, Value: ui.Count(visitors.Count), Note: "By network address"}, "Counted"
	if visitors.Estimated {
		shown.Value, shown.Note, verb = "≈"+shown.Value, "Estimated, to about 1%", "Estimated"
	}
	if age := v.Now().Sub(visitors.CountedAt); age.Minutes() >= 2 {
		shown.Note = fmt.Sprintf("%s %s ago", verb, ui.Span(age))
	}
	switch {
	case visitors.Since != 0 && visitors.Count == 0:
		shown.Value, shown.Note = "–", "These clicks' addresses are not kept"
	case visitors.Since != 0:
		shown.Note = "Only since " + visitors.Since.UTC().In(s.Window.zone).Format("2 Jan") + ": older addresses are not kept"
	case visitors.Previous != nil:
		shown.Change, shown.Before = Change(float64(visitors.Count), float64(*visitors.Previous)), ui.Count(*visitors.Previous)
	case s.Window.Comparison != nil:
		shown.Note = "The comparison's addresses are not kept"
	}
	return shown
}

func (o *overview) addCards(v *ui.Visit, s Scope) {
	o.Tables = []lines{
		o.Campaigns.table(v, s, "Campaigns"), o.Sources.table(v, s, "Sources"), o.Networks.table(v, s, "Networks"),
	}
	o.Lists = []bars{
		o.Links.bars(v, s, "Links", "clicks"), o.Referrers.bars(v, s, "Referring sites", "clicks"),
		o.Countries.bars(v, s, "Countries", "clicks"), o.MatchSources.bars(v, s, "Match sources", "first installs"),
	}
	o.Rules = sorted(v, "sort_fraud", "-flagged", len(o.FraudRules), o.FraudRules,
		ui.ByText("rule", "Rule", func(f Flags) string { return ui.Label(f.Rule) }),
		ui.ByNumber("flagged", "Flagged", func(f Flags) int64 { return f.Flagged }),
		ui.ByNumber("blocked", "Blocked", func(f Flags) int64 { return f.Blocked }))
	if d := s.lackedBy(reports.InstallCount); d != "" {
		o.NoFraud = notBy(d) + "."
	}
}

func (l List) card(v *ui.Visit, title, unit string) card {
	c := card{Title: title, Unit: unit, More: v.Carry(v.Path("overview", "breakdown"), "by", string(l.by)), Partial: l.Partial}
	if l.lacks != "" {
		c.Unknown = notBy(l.lacks) + "."
	}
	return c
}

func (l List) table(v *ui.Visit, s Scope, title string) lines {
	rows := make([]namedLine, len(l.all))
	for i, line := range l.all {
		rows[i] = namedLine{Line: line, Name: valueName(string(l.by), line.Value)}
	}
	conversion := ui.ByNumber("conversion", "Conv.", func(l namedLine) float64 { return *cmp.Or(l.Conversion, new(0.0)) })
	conversion.Title, conversion.Lacks = "Conversion", func(l namedLine) bool { return l.Conversion == nil }
	shown := sorted(v, "sort_"+string(l.by), "-installs", topLines, rows,
		ui.ByText("name", DimensionName(l.by), func(l namedLine) string { return l.Name }),
		ui.ByNumber("clicks", "Clicks", func(l namedLine) int64 { return l.Clicks }),
		ui.ByNumber("installs", "Installs", func(l namedLine) int64 { return l.Installs }), conversion,
		ui.ByNumber("reinstalls", "Reinst.", func(l namedLine) int64 { return l.Reinstalls }).Wide(),
		ui.ByNumber("flagged", "Flagged", func(l namedLine) int64 { return l.Flagged }).Wide())
	for i, row := range shown.Rows {
		shown.Rows[i].Path = s.Keeping(v, l.by, row.Value)
	}
	return lines{l.card(v, title, ""), shown, s.lackedBy(reports.ClickCount) != ""}
}

func (l List) bars(v *ui.Visit, s Scope, title, unit string) bars {
	return bars{l.card(v, title, unit), ui.Bars(l.Lines, func(line Line) ui.Bar {
		bar := ui.Bar{Name: valueName(string(l.by), line.Value), Count: cmp.Or(line.Clicks, line.Installs), Path: s.Keeping(v, l.by, line.Value)}
		if bar.Note = ui.Percent(perHundred(bar.Count, l.Total)); l.by == reports.Link {
			bar.Path = v.Carry(v.Path("links", line.Value, "figures"), "link", "")
		}
		return bar
	})}
}
