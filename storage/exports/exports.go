// Package exports reads an account's raw rows in pages, and holds the files of
// large CSV exports.
//
// Every read is one short query, so no export keeps a snapshot open, however
// slowly it is taken.
package exports

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/reports"
)

// Position is a row's place in each order. Its zero comes before every row.
type Position struct {
	RowTime   storage.Time `db:"row_time" json:"time"`
	RowID     string       `db:"row_id" json:"id"`
	RowSeq    int64        `db:"row_seq" json:"-"`
	ChangeSeq int64        `db:"change_seq" json:"-"`
}

// Place returns the position of the row that embeds it.
func (p Position) Place() Position { return p }

// Row is a ClickRow, an InstallRow, an OpenRow or an EventRow.
type Row interface{ Place() Position }

// Dataset is one table, as it is exported.
type Dataset struct {
	Name    string
	Columns []string
	Source  *reports.Source

	table, time string
	each        func(q storage.Querier, visit func(Row) error, query string, args ...any) error
}

// The datasets.
var (
	Clicks   = dataset[ClickRow]("clicks", "clicks", "clicked_at", reports.Clicks)
	Installs = dataset[InstallRow]("installs", "app_installs", "created_at", reports.Installs)
	Opens    = dataset[OpenRow]("opens", "app_opens", "created_at", reports.Opens)
	Events   = dataset[EventRow]("events", "events", "created_at", reports.Events)

	// Datasets are all of them, by name.
	Datasets = map[string]*Dataset{Clicks.Name: Clicks, Installs.Name: Installs, Opens.Name: Opens, Events.Name: Events}
)

func dataset[T Row](name, table, time string, source *reports.Source) *Dataset {
	d := &Dataset{Name: name, Source: source, table: table, time: time}
	for field := range reflect.TypeFor[T]().Fields() {
		if !field.Anonymous {
			d.Columns = append(d.Columns, field.Tag.Get("json"))
		}
	}
	d.each = func(q storage.Querier, visit func(Row) error, query string, args ...any) error {
		return storage.Each(q, func(row T) error { return visit(row) }, query, args...)
	}
	return d
}

// Selection is some of an account's rows.
type Selection struct {
	AccountID         int64
	Since, Until      storage.Time // Until is left out, and zero is no end
	Filters           []reports.Filter
	FirstTouch        bool  `json:",omitzero"` // the filters go by it
	ReengagementHours int   // the deployment's
	LastSeq           int64 // if set, rows stored after this one are left out
}

// selectList is what to SELECT from the row r.
func (d *Dataset) selectList(s Selection) string {
	list := []string{"r." + d.time + " AS row_time", "r.id AS row_id", "r.seq AS row_seq"}
	for _, column := range d.Columns {
		value := "r." + column
		switch column {
		case "fraud_flags", "blocked_by":
			value = "coalesce(" + value + ", '[]')"
		case "link_kind":
			value = clicks.LinkKindSQL("r")
		case "revenue_base":
			value = activity.BaseAmountSQL("r", "r.user_id")
		case "proceeds_base":
			value = activity.BaseProceedsSQL("r", "r.user_id")
		case "reported_by":
			value = activity.ReporterSQL("r")
		case "network":
			value = d.Source.Value(reports.Network, s.ReengagementHours)
		case "country", "campaign", "adgroup", "creative", "utm_source", "utm_medium", "utm_campaign", "utm_term", "utm_content":
			if d.Source != reports.Clicks {
				value = d.Source.Value(reports.Dimension(column), s.ReengagementHours)
			}
		case "via_open":
			value = reports.Reopened(s.ReengagementHours)
		case "credited_slug":
			value = "iif(" + reports.Reopened(s.ReengagementHours) + ", r.open_slug, r.matched_slug)"
		}
		list = append(list, value+" AS "+column)
	}
	return strings.Join(list, ", ")
}

// where returns the selection as a condition on the row r.
func (d *Dataset) where(q storage.Querier, s Selection) (string, []any, error) {
	where, args, err := d.Source.Where(q, reports.Query{
		AccountID: s.AccountID, Filters: s.Filters, FirstTouch: s.FirstTouch, ReengagementHours: s.ReengagementHours,
	})
	where, args = append(where, "r.user_id = ?", "r."+d.time+" >= ?"), append(args, s.AccountID, int64(s.Since))
	if s.Until != 0 {
		where, args = append(where, "r."+d.time+" < ?"), append(args, s.Until)
	}
	if s.LastSeq != 0 {
		where, args = append(where, "+r.seq <= ?"), append(args, s.LastSeq)
	}
	return strings.Join(where, " AND "), slices.Clip(args), err
}

// Fix returns the selection closed to rows that arrive later, and its size.
func (d *Dataset) Fix(q storage.Querier, s Selection) (fixed Selection, rows int64, err error) {
	if s.LastSeq, err = d.lastSeq(q); err != nil {
		return s, 0, err
	} else if s.LastSeq == 0 {
		s.LastSeq = -1
	}
	where, args, err := d.where(q, s)
	if err == nil {
		rows, err = storage.One[int64](q, `SELECT count(*) FROM `+d.table+` r WHERE `+where, args...)
	}
	return s, rows, err
}

func (d *Dataset) lastSeq(q storage.Querier) (int64, error) {
	return storage.One[int64](q, `SELECT max(seq) FROM `+d.table)
}

// errEnough ends a read early.
var errEnough = errors.New("enough")

// ByTime visits up to limit rows after a position, by time and then by id.
func (d *Dataset) ByTime(q storage.Querier, s Selection, after Position, limit int, visit func(Row) error) error {
	s.Since = max(s.Since, after.RowTime)
	where, args, err := d.where(q, s)
	if err != nil {
		return err
	}
	return d.each(q, visit, `SELECT `+d.selectList(s)+` FROM `+d.table+` r INDEXED BY `+d.table+`_by_time WHERE `+where+`
		AND (+r.`+d.time+` > ? OR r.id > ?) ORDER BY r.`+d.time+`, r.id LIMIT ?`, append(args, int64(after.RowTime), after.RowID, limit)...)
}
