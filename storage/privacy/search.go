package privacy

import (
	"errors"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/retention"
)

const (
	// One look reads about this many short rows, so that other queued work gets its turns.
	rowsPerLook = 5000
	bytesPerRow = 256

	// One slice rewrites at most this much.
	mostHits     = 100
	mostHitBytes = 256 << 10
)

var errLookIsOver = errors.New("the look has read enough")

// cursor is how far a search has come: in which pass, and after which row.
type cursor struct {
	Pass       string
	Place, Key string `json:",omitempty"`
}

// look is one stretch of a search.
type look struct {
	Erasure
	cursor
	q      storage.Querier
	known  scrubber
	effort int // in short rows
}

// pass reads on from the look's cursor. It returns what the writer must do, if
// anything, and errLookIsOver unless it came to its end.
type pass struct {
	name string
	read func(*look) (repair, error)
}

type repair func(*storage.Tx, *Erasure) error

// A search stores only the name of its pass, so one that an earlier release began
// goes on in these orders: add to them, and never rearrange them.
var (
	earlierOrder = strings.Fields("clicks app_installs events app_sessions links link_templates audit_events *")
	// Rows are searched before the rows that copy from them, so that a copy made meanwhile is found.
	mentionsOrder = strings.Fields(`links link_templates erased_installs erased_opens erased_events erased_campaigns
		clicks app_installs events app_sessions rejected_requests export_jobs * day_totals command_results audit_events webhook_deliveries`)
)

const lettersPass = "dead_letters"

func passes(tables retention.Catalog) (all []pass) {
	tables = slices.SortedFunc(slices.Values(tables), func(a, b retention.Table) int { return strings.Compare(a.Name, b.Name) })
	for _, table := range inOrder(tables, earlierOrder) {
		if datedBy[table.Name] != "" {
			all = append(all, pass{"earlier_" + table.Name, func(l *look) (repair, error) { return l.earlierUses(table) }})
		}
	}
	all = append(all, pass{"claims", (*look).grantClaims})
	for _, table := range inOrder(tables, mentionsOrder) {
		if table.Name == "day_totals" {
			all = append(all, pass{"freezing", (*look).stopFreezing})
		}
		if table.Mentions != "" {
			all = append(all, pass{table.Name, func(l *look) (repair, error) { return l.mentionsIn(table) }})
		}
	}
	all = append(all, pass{"referral_history", (*look).referralHistory})
	all = append(all, pass{"block_generation", (*look).closeBlocks}, pass{"report_blocks", (*look).reportBlocks})
	return append(all, pass{lettersPass, (*look).deadLetters})
}

// beginSearch leaves no gap: the search finds what is stored by now, and Late what is not.
func (e *Erasure) beginSearch(tx *storage.Tx) error {
	e.Search = &cursor{}
	// A customer can be known from a shared link alone, but a device makes its id known by reporting it.
	foundRows := false
	for _, count := range e.Counts {
		foundRows = foundRows || count > 0
	}
	if len(e.Names) == 0 || e.Customer == "" && !foundRows {
		e.Search.Pass = lettersPass
	}
	if err := e.dropOthersClaims(tx); err != nil {
		return err
	}
	return e.screenLateRecords(tx)
}

func (e Erasure) search(q storage.Querier, tables retention.Catalog) (Slice, error) {
	l := &look{Erasure: e, cursor: *e.Search, q: q, known: scrubberOf(e.Names...)}
	left := passes(tables)
	if i := slices.IndexFunc(left, func(p pass) bool { return p.name == l.Pass }); i >= 0 {
		left = left[i:]
	} else {
		l.cursor = cursor{Pass: left[0].name}
	}
	var mend repair
	for mend == nil && len(left) > 0 {
		var err error
		if mend, err = left[0].read(l); errors.Is(err, errLookIsOver) {
			break
		} else if err != nil {
			return nil, err
		}
		if left = left[1:]; len(left) > 0 {
			l.cursor = cursor{Pass: left[0].name}
		}
	}
	return func(tx *storage.Tx, e *Erasure) (done bool, err error) {
		if e.Search = &l.cursor; mend != nil {
			err = mend(tx, e)
		}
		if len(left) == 0 {
			*e = Erasure{AccountID: e.AccountID, Counts: e.Counts} // what is kept names nobody
		}
		return len(left) == 0, err
	}, nil
}

func (e Erasure) texts() (texts []string) {
	for _, n := range e.Names {
		texts = append(texts, n.Text)
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

// spend counts work, and ends the look once it has done its share.
func (l *look) spend(rows, bytes int) error {
	if l.effort += rows + bytes/bytesPerRow; l.effort >= rowsPerLook {
		return errLookIsOver
	}
	return nil
}
