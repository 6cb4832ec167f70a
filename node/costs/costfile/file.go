// Package costfile reads ad costs from the files that Meta, Google, TikTok and Apple export, and from people's own.
// A file is read whole or not at all. Each error is a refusal, which is about the option that would mend it, if one would.
package costfile

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"tapline/node/frame/refusal"
	"tapline/node/frame/table"
	"tapline/storage"
	"tapline/storage/clicks"
)

// Options supply what a file lacks. They have the API's names.
type Options struct {
	Network   string   `json:"network"`
	From      string   `json:"from"`
	To        string   `json:"to"`
	Currency  string   `json:"currency"`
	Campaign  string   `json:"campaign"`
	AdAccount string   `json:"ad_account"`
	App       string   `json:"app"`
	Dates     string   `json:"dates"`
	Decimal   string   `json:"decimal"`
	Encoding  string   `json:"encoding"`
	Sheet     string   `json:"sheet"`
	Columns   []string `json:"column"` // each HEADER=FIELD
}

// File is a file whose header has been understood.
type File struct {
	table.Table
	// Exporter is the network whose export it is, or "" for any other file.
	Exporter string

	options    Options
	isWorkbook bool
	columns    [fieldCount]int // -1 for a field that has none
	costTwins  []int           // further columns with the cost's very header
	costUnit   string          // the currency or symbol in that header
	stated     statement
}

// Open finds the header, and what stands above it.
func Open(data []byte, options Options) (*File, error) {
	chosen, err := options.check()
	if err != nil {
		return nil, err
	}
	f := &File{options: options, isWorkbook: table.IsWorkbook(data)}
	search := table.Search{Sheet: options.Sheet, Amounts: true}
	search.Known = func(name string) bool { return chosen.namingOf(name) != nil }
	search.Suits = func(t *table.Table) bool { return t.Known > 1 && chosen.columnsOf(t.Header.Cells)[cost] >= 0 }
	if f.Table, err = openTable(data, options.Encoding, search); err != nil {
		return nil, err
	}
	if err := f.findColumns(chosen); err != nil {
		return nil, err
	}
	f.stated = f.readStatement()
	exporter, marks := exporterOf(f.Header.Cells)
	if exporter == clicks.Google && marks > 1 {
		f.columns[network] = -1 // its Network is Search or Display
	}
	if !f.has(network) {
		f.Exporter = cmp.Or(string(exporter), f.stated.exporter)
	}
	if f.Exporter != "" || f.stated.period != "" {
		f.columns[start], f.columns[end] = -1, -1
	}
	return f, nil
}

func (f *File) has(field field) bool { return f.columns[field] >= 0 }

// Excel saves a CSV in its country's old encoding. A header in one of these is known only in the right one.
var asianEncodings = []string{"shift_jis", "gbk", "big5", "euc-kr"}

func openTable(data []byte, encoding string, search table.Search) (table.Table, error) {
	if encoding != "" && !table.IsWorkbook(data) {
		return openIn(encoding, data, search)
	}
	t, err := table.Open(data, search)
	if err == nil || table.IsWorkbook(data) || len(data) > table.MaxBytes || utf8.Valid(data) {
		return t, err
	}
	inScript := search
	inScript.Known = func(name string) bool { return utf8.RuneCountInString(name) < len(name) && search.Known(name) }
	for _, name := range asianEncodings {
		if top, failed := openIn(name, data[:min(len(data), 64<<10)], inScript); failed == nil && search.Suits(&top) {
			return openIn(name, data, search)
		}
	}
	return t, refusal.Invalid("%v, or give its encoding, such as windows-1252", err).About("encoding")
}

func openIn(name string, data []byte, search table.Search) (table.Table, error) {
	encoding, err := htmlindex.Get(name)
	if err == nil {
		data, err = encoding.NewDecoder().Bytes(data)
	}
	if err != nil {
		return table.Table{}, refusal.InvalidField("encoding", "must be the name of one, such as windows-1252 or shift_jis")
	}
	return table.Open(data, search)
}

// choices are the fields that a caller has given to headers. A nil one drops its column.
type choices map[string]*naming

func (o Options) check() (choices, error) {
	switch {
	case !slices.Contains([]string{"", string(table.DayFirst), string(table.MonthFirst)}, o.Dates):
		return nil, refusal.InvalidField("dates", "must be dmy or mdy")
	case o.Decimal != "" && decimalMarks[o.Decimal] == 0:
		return nil, refusal.InvalidField("decimal", "must be point or comma")
	}
	chosen := choices{}
	for _, pair := range o.Columns {
		i := strings.LastIndexByte(pair, '=')
		name := strings.TrimSpace(pair[i+1:])
		index := slices.Index(Fields(), name)
		if i < 0 || name != "" && index < 0 {
			return nil, refusal.InvalidField("column", "must be HEADER=FIELD, with one of %s", strings.Join(Fields(), ", "))
		}
		if chosen[lettersOf(pair[:i])] = nil; index >= 0 {
			chosen[lettersOf(pair[:i])] = &naming{field: field(index)}
		}
	}
	return chosen, nil
}

func (c choices) namingOf(header string) *naming {
	if n, isChosen := c[lettersOf(header)]; isChosen {
		return n
	}
	letters, _ := readHeader(header)
	if n, known := namings[letters]; known {
		return &n
	}
	return nil
}

func (c choices) columnsOf(header []string) (columns [fieldCount]int) {
	var ranks [fieldCount]int
	for i := range columns {
		columns[i] = -1
	}
	for i, cell := range header {
		if n := c.namingOf(cell); n != nil && (columns[n.field] < 0 || n.rank < ranks[n.field]) {
			columns[n.field], ranks[n.field] = i, n.rank
		}
	}
	return columns
}

func (f *File) findColumns(chosen choices) error {
	header := f.Header.Cells
	if len(header) == 0 {
		return refusal.Invalid("The file has no rows that can be read")
	}
	for _, name := range slices.Sorted(maps.Keys(chosen)) {
		if !slices.ContainsFunc(header, func(cell string) bool { return lettersOf(cell) == name }) {
			return refusal.Invalid("The file has no column %q; %s", name, f.DescribeHeader()).About("column")
		}
	}
	if f.columns = chosen.columnsOf(header); !f.has(cost) {
		return refusal.Invalid("No column is known to hold the cost; %s. Export it with the cost, or name its column, as in Outlay=cost",
			f.DescribeHeader()).About("column")
	}
	name := header[f.columns[cost]]
	for i, cell := range header {
		if i != f.columns[cost] && storage.Fold(cell) == storage.Fold(name) {
			f.costTwins = append(f.costTwins, i)
		}
	}
	_, f.costUnit = readHeader(name)
	return nil
}
