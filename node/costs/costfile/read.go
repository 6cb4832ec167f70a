package costfile

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"tapline/node/frame/refusal"
	"tapline/node/frame/table"
	"tapline/storage"
	"tapline/storage/costs"
	"tapline/storage/money"
)

// Account is what reading needs to know beside the file.
type Account struct {
	Now   storage.Time
	AppID func(text string) string // "" for what names none of its apps
}

// Reading says how a file was read.
type Reading struct {
	Rows  int // that hold a cost
	Notes []string
}

// reader is one pass over a file.
type reader struct {
	*File
	Reading
	account  Account
	upload   *costs.Upload
	spelling spelling
	bounds   period
	whole    period // that the file covers, if it or the caller says
	width    int    // of the first row

	periods map[string]period // by their cell
	seen    map[uint64]bool   // the rows' hashes
	seed    maphash.Seed
	sum     costs.Cost
	totals  []money.Amount
	noted   map[string]bool
}

// Read adds the file's costs to an upload.
func (f *File) Read(upload *costs.Upload, account Account) (Reading, error) {
	r := &reader{
		File: f, account: account, upload: upload, spelling: f.survey(), bounds: boundsAt(account.Now),
		periods: map[string]period{}, seen: map[uint64]bool{}, seed: maphash.MakeSeed(), noted: map[string]bool{},
	}
	if err := r.findWhole(); err != nil {
		return Reading{}, err
	}
	if err := r.readRows(); err != nil {
		return Reading{}, err
	}
	note, err := checkTotals(r.sum.Amount, r.Rows, r.totals)
	if note != "" {
		r.note("%s", note)
	}
	for _, name := range f.Unread {
		r.note("The sheet %q is not read.", name)
	}
	return r.Reading, err
}

// note keeps the first of each kind.
func (r *reader) note(format string, args ...any) {
	if !r.noted[format] {
		r.noted[format], r.Notes = true, append(r.Notes, fmt.Sprintf(format, args...))
	}
}

func (f *File) cell(row table.Record, field field) string {
	if i := f.columns[field]; i >= 0 && i < len(row.Cells) {
		return row.Cells[i]
	}
	return ""
}

// readRows stays one row behind, since only the last can be a total that nothing but its figures gives away.
func (r *reader) readRows() error {
	var held *costs.Cost
	for row := range r.Body {
		c, err := r.readRow(row)
		if err == nil && c != nil && held != nil {
			err = r.add(held)
		}
		if refused, ok := errors.AsType[*refusal.Error](err); ok {
			return refused
		} else if err != nil {
			return refusal.Invalid("Line %d: %v", row.Line, err)
		}
		held = cmp.Or(c, held)
	}
	if held == nil {
		return nil
	}
	hasAllCounts := held.Impressions > 0 && held.Impressions == r.sum.Impressions && held.Clicks == r.sum.Clicks
	if !r.has(date) && r.Rows > 1 && hasAllCounts && isRoundedSum(held.Amount, r.sum.Amount, r.Rows) {
		r.totals = append(r.totals, held.Amount)
		r.note("The last row, %q, is taken for a total.", held.Campaign)
		return nil
	}
	return r.add(held)
}

func (r *reader) add(c *costs.Cost) error {
	r.Rows++
	r.sum.Amount, r.sum.Impressions, r.sum.Clicks = r.sum.Amount.Plus(c.Amount), r.sum.Impressions+c.Impressions, r.sum.Clicks+c.Clicks
	if err := r.upload.Add(*c); err != nil {
		return refusal.Invalid("The file is too large: %v", err)
	}
	return nil
}

// readRow returns nil for a row that is no cost.
func (r *reader) readRow(row table.Record) (*costs.Cost, error) {
	if row.Err != nil {
		return nil, row.Err
	} else if isRemark, err := r.checkRemark(row); isRemark || err != nil {
		return nil, err
	}
	if r.isTotal(row) {
		if total, _, err := r.amountIn(row); err == nil {
			r.totals = append(r.totals, total)
		}
		return nil, nil
	}
	if err := r.checkShape(row); err != nil {
		return nil, err
	}
	var c costs.Cost
	for _, read := range []func(table.Record, *costs.Cost) error{r.readNetwork, r.readNames, r.readPeriod, r.readFigures, r.readPlace} {
		if err := read(row, &c); err != nil {
			return nil, err
		}
	}
	if hash := maphash.String(r.seed, strings.Join(row.Cells, "\x00")); c.Amount > 0 && r.seen[hash] {
		r.note("Line %d is the same as an earlier one, and both count.", row.Line)
	} else {
		r.seen[hash] = true
	}
	return &c, nil
}

// checkRemark is true of a line such as "No data available.", and of the top of a second file that was joined to the first.
func (r *reader) checkRemark(row table.Record) (bool, error) {
	if slices.EqualFunc(row.Cells, r.Header.Cells, func(a, b string) bool { return lettersOf(a) == lettersOf(b) }) {
		return true, nil
	}
	isLabelled := strings.HasSuffix(row.Cells[0], ":") && table.Filled(row.Cells) <= 2
	if table.Filled(row.Cells) > 1 && !isLabelled || strings.ContainsAny(r.cell(row, cost), "0123456789") && r.columns[cost] > 0 {
		return false, nil
	}
	line := lineOf(row.Cells)
	if _, _, err := ParseAmount(r.cell(row, cost), '.'); err == nil {
		return false, nil
	}
	other := statedCurrency.FindStringSubmatch(line)
	if period := periodIn(line); period != "" && period != r.stated.period && !r.isDated() ||
		other != nil && !strings.EqualFold(other[1], r.stated.currency) {
		return true, errors.New("another report begins here; upload each by itself")
	}
	return true, nil
}

func (r *reader) checkShape(row table.Record) error {
	if err := r.CheckWidth(row); err != nil {
		return err
	}
	cells, wanted := len(row.Cells), len(r.Header.Cells)
	r.width = cmp.Or(r.width, cells)
	// A cell that lacks its quotes, or is cut off, would give a wrong cost and no error.
	if cells > wanted && cells != r.width || cells < wanted && (cells <= r.columns[cost] || r.Exporter != "" && cells != r.width) {
		return fmt.Errorf("the row has %d cells and the header %d", cells, wanted)
	}
	for _, twin := range r.costTwins {
		if twin < cells && row.Cells[twin] != r.cell(row, cost) {
			return fmt.Errorf("two columns are named %q, and they differ; remove one", r.Header.Cells[twin])
		}
	}
	return nil
}
