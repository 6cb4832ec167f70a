package reports

import (
	"cmp"
	"fmt"
	"math"

	"tapline/node/frame/ui"
	"tapline/storage/activity"
	"tapline/storage/installs"
	"tapline/storage/money"
	"tapline/storage/reports"
	"tapline/storage/webhooks"
)

const recentRows = 12

var overviewPage = newPage("overview")

type overview struct {
	Overview
	Tiles    []tile
	Tables   []lines
	Lists    []bars
	Installs []installs.Install
	Events   []activity.Event
	Credit   string
	Webhooks []webhooks.Trouble
}

// tile is a headline figure. One that is Slow is fetched as the part of that name.
type tile struct {
	Name, Value, Note string
	Change            *float64
	Slow              string
	Unconverted       []money.Unconverted
}

// Trend is the class and the icon of the change, and Size its amount.
func (t tile) Trend() string { return map[bool]string{true: "up", false: "down"}[*t.Change > 0] }

func (t tile) Size() float64 { return math.Abs(*t.Change) }

// lines and bars are a card each. More leads to the whole list.
type lines struct {
	Title, Heading, More string
	Lines                []Line
}

type bars struct {
	Title, Unit, More string
	Bars              []ui.Bar
}

func (p *pages) showOverview(v *ui.Visit, scope Scope) (err error) {
	within := scope.Range()
	if v.Query("part") == "visitors" {
		visitors, err := p.Visitors(v.Context(), v.Account.ID, within)
		if err != nil {
			return err
		}
		return v.RenderPart(overviewPage, "visitors", visitorsTile(v, visitors))
	}
	o := overview{Credit: p.geoCredit()}
	if o.Overview, err = p.Overview(v.Context(), v.Account, within); err != nil {
		return err
	}
	if o.Installs, err = reports.ListInstalls(v.DB(), v.Account.ID, reports.InstallFilter{}, recentRows, 0); err != nil {
		return err
	}
	if o.Events, err = reports.RecentEvents(v.DB(), v.Account.ID, recentRows); err != nil {
		return err
	}
	if o.Webhooks, err = webhooks.Troubles(v.DB(), v.Account.ID); err != nil {
		return err
	}
	o.Tiles = tiles(v, o.Overview)
	o.addCards(v)
	return renderer(v)(overviewPage, "Overview", o)
}

func counted(name string, now, before int64, note string) tile {
	return tile{Name: name, Value: ui.Count(now), Note: note, Change: Change(float64(now), float64(before))}
}

func tiles(v *ui.Visit, o Overview) []tile {
	now, before := o.Total, o.Previous
	installs := ui.Count(now.MatchedInstalls) + " matched · " + ui.Count(o.Fraud.Flagged) + " flagged"
	return []tile{
		counted("Clicks", now.Clicks, before.Clicks, "Bots are not counted"),
		visitorsTile(v, o.Visitors),
		counted("Installs", now.Installs, before.Installs, installs),
		{
			Name:   "Conversion",
			Value:  ui.Percent(now.Conversion()),
			Note:   "Installs per click",
			Change: Change(now.Conversion(), before.Conversion()),
		},
		revenueTile(o),
		counted("Leads", now.Leads, before.Leads, "Referrals converted: "+ui.Count(o.Referrals)),
		counted("Opens", now.Opens, before.Opens, "Of the app, by a link"),
		counted("Reinstalls", now.Reinstalls, before.Reinstalls, "On a device seen before"),
	}
}

// revenueTile shows no change while either total lacks an amount, which would pass as growth or loss.
func revenueTile(o Overview) tile {
	shown := tile{Name: "Revenue", Value: ui.Money(o.Currency, o.Total.Revenue), Note: "After refunds", Unconverted: o.Unconverted}
	if len(o.Unconverted) == 0 && len(o.PreviousUnconverted) == 0 {
		shown.Change = Change(float64(o.Total.Revenue), float64(o.Previous.Revenue))
	}
	return shown
}

func visitorsTile(v *ui.Visit, visitors *Visitors) tile {
	const name = "Unique visitors"
	if visitors == nil {
		return tile{Name: name, Value: "…", Note: "Counting", Slow: "visitors"}
	}
	shown, verb := counted(name, visitors.Count, visitors.Previous, "By network address"), "Counted"
	if visitors.Estimated {
		shown.Value, shown.Note, verb = "≈"+shown.Value, "Estimated, to about 1%", "Estimated"
	}
	if age := v.Now().Sub(visitors.CountedAt); age.Minutes() >= 2 {
		shown.Note = fmt.Sprintf("%s %s ago", verb, ui.Span(age))
	}
	return shown
}

func (o *overview) addCards(v *ui.Visit) {
	more := func(dimension string) string {
		return v.Carry(v.Path("overview", "breakdown"), "by", dimension)
	}
	table := func(title, heading, dimension string, list List) lines {
		named := lines{title, heading, more(dimension), nil}
		for _, line := range list.Lines {
			line.Value = valueName(dimension, line.Value)
			named.Lines = append(named.Lines, line)
		}
		return named
	}
	card := func(title, unit, dimension string, list List, whole int64) bars {
		return bars{title, unit, more(dimension), ui.Bars(list.Lines, func(line Line) ui.Bar {
			count := cmp.Or(line.Clicks, line.Installs)
			bar := ui.Bar{
				Name:  valueName(dimension, line.Value),
				Count: count,
				Note:  ui.Percent(perHundred(count, whole)),
			}
			if dimension == string(reports.Link) {
				bar.Path = v.Path("links", line.Value, "figures")
			}
			return bar
		})}
	}
	o.Tables = []lines{
		table("Campaigns", "Campaign", "utm_campaign", o.Campaigns),
		table("Sources", "Source", "utm_source", o.Sources),
	}
	o.Lists = []bars{
		card("Links", "clicks", "link", o.Links, o.Total.Clicks),
		card("Referrers", "clicks", "referrer", o.Referrers, o.Total.Clicks),
		card("Countries", "clicks", "country", o.Countries, o.Total.Clicks),
		card("Match sources", "first installs", "match_source", o.MatchSources, o.Total.Installs),
	}
}
