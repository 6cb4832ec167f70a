package workbook

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	maxNoteBytes = 64 << 20
	noteBytes    = 100 // beside its text
)

// note is something about a range of cells. The library finds these only by loading the whole
// sheet, at twenty times its size, and then searches all hyperlinks for each cell.
type note struct {
	top, bottom, left, right int // rows from 1, and columns from 0
	kind                     noteKind
	text                     string // a hyperlink, a formula, or a merged range's value
}

type noteKind int8

// In the order in which they apply to a cell.
const (
	uncomputed noteKind = iota
	linkFormula
	hyperlink
	merged
)

// notes are taken in the order of the rows.
type notes struct {
	waiting, open []note
	top           map[int]Cell // of each merged range, by its column
}

// noteTaker follows a sheet's tags.
type noteTaker struct {
	notes       []note
	bytes       int
	targets     map[string]string // of the hyperlinks, by id
	shared      map[string]string // HYPERLINK formulas that were filled down, by id
	zeroIsUnset bool              // as programs that write formulas without computing them have it

	row, column int // as counted, for cells that do not say where they are
	cell        tag
	awaitsValue bool
}

func (b *Book) notesOf(sheet string) (*notes, error) {
	if b.notes.sheet != sheet {
		targets, err := b.parts.relations(b.paths[sheet])
		if err != nil {
			return nil, err
		}
		calculation := b.file.WorkBook.CalcPr
		taker := noteTaker{targets: targets, shared: map[string]string{}}
		taker.zeroIsUnset = calculation != nil && calculation.FullCalcOnLoad != nil && *calculation.FullCalcOnLoad
		if err := b.parts.scan(b.paths[sheet], taker.see); err != nil {
			return nil, err
		}
		slices.SortStableFunc(taker.notes, func(a, b note) int { return cmp.Or(a.top-b.top, int(a.kind-b.kind)) })
		b.notes.sheet, b.notes.list = sheet, taker.notes
	}
	return &notes{waiting: b.notes.list, top: map[int]Cell{}}, nil
}

func (n *noteTaker) see(t tag) error {
	if n.awaitsValue && len(t) > 0 && t[0] != '/' {
		n.seeValue(t)
	}
	switch {
	case t.is("c"):
		if n.cell, n.column = append(n.cell[:0], t...), n.column+1; n.column > excelize.MaxColumns {
			return errDamaged
		}
	case t.is("row"):
		n.row, n.column = n.row+1, 0
	case t.is("f"):
		n.awaitsValue = true
		n.seeFormula(t)
	case t.is("hyperlink"):
		attributes := t.attributes()
		if link := n.targets[attributes["id"]]; link != "" && attributes["location"] != "" {
			n.add(attributes["ref"], hyperlink, link+"#"+attributes["location"])
		} else if link != "" {
			n.add(attributes["ref"], hyperlink, link)
		}
	case t.is("mergeCell"):
		n.add(t.attributes()["ref"], merged, "")
	}
	if n.bytes > maxNoteBytes {
		return errTooRich
	}
	return nil
}

// seeValue takes the tag that opens after a formula.
func (n *noteTaker) seeValue(t tag) {
	n.awaitsValue = false
	value := ""
	if t.is("v") {
		value = string(t.rawText())
	}
	if t.is("is") || value != "" && (value != "0" || !n.zeroIsUnset) {
		return
	}
	if isEmptyText := t.is("v") && value == "" && n.cell.attributes()["t"] == "str"; !isEmptyText {
		n.add(n.place(), uncomputed, "")
	}
}

func (n *noteTaker) seeFormula(t tag) {
	if len(n.shared) == 0 && !bytes.Contains(bytes.ToUpper(t), []byte("HYPERLINK(")) {
		return
	}
	attributes, formula := t.decode()
	if formula == "" {
		formula = n.shared[attributes["si"]]
	} else if !strings.Contains(strings.ToUpper(formula), "HYPERLINK(") {
		return
	} else if formula = relative(formula, n.place()); attributes["si"] != "" {
		n.shared[attributes["si"]] = formula
	}
	if formula != "" {
		n.add(n.place(), linkFormula, formula)
	}
}

func (n *noteTaker) place() string {
	counted, _ := excelize.CoordinatesToCellName(n.column, n.row) // "" is no place
	return cmp.Or(n.cell.attributes()["r"], counted)
}

// add takes a cell such as B2, or a range such as B2:B9.
func (n *noteTaker) add(place string, kind noteKind, text string) {
	first, last, _ := strings.Cut(place, ":")
	left, top, badFirst := excelize.CellNameToCoordinates(first)
	right, bottom, badLast := excelize.CellNameToCoordinates(cmp.Or(last, first))
	if badFirst == nil && badLast == nil {
		n.notes = append(n.notes, note{top, bottom, left - 1, right - 1, kind, text})
		n.bytes += noteBytes + len(text)
	}
}

// apply must be given every row in turn.
func (n *notes) apply(row *Row) {
	n.open = slices.DeleteFunc(n.open, func(open note) bool { return open.bottom < row.Number })
	for len(n.waiting) > 0 && n.waiting[0].top <= row.Number {
		if len(n.open) < excelize.MaxColumns { // more would have to overlap
			n.open = append(n.open, n.waiting[0])
		}
		n.waiting = n.waiting[1:]
	}
	for _, open := range n.open {
		if open.kind == merged {
			n.fillDown(row, open)
			continue
		}
		for i := open.left; i <= open.right && i < len(row.Cells); i++ {
			switch cell := &row.Cells[i]; {
			case open.kind == uncomputed:
				cell.Text, cell.Uncomputed = "", true
			case open.kind == linkFormula:
				cell.Link = linkOf(open.text, row.Cells)
				cell.HiddenLink = cell.Link == ""
			case !cell.isEmpty(): // deleting a cell's text leaves its hyperlink
				cell.Link = open.text
			}
		}
	}
}

// fillDown gives each row of a merged range its value, as of a campaign that spans its links.
func (n *notes) fillDown(row *Row, merge note) {
	switch {
	case row.Number == merge.top && merge.left < len(row.Cells):
		n.top[merge.left] = row.Cells[merge.left]
	case row.Number == merge.top:
		delete(n.top, merge.left)
	case slices.ContainsFunc(row.Cells, func(c Cell) bool { return !c.isEmpty() }):
		row.Cells = append(row.Cells, make([]Cell, max(0, merge.left+1-len(row.Cells)))...)
		row.Cells[merge.left] = n.top[merge.left]
	}
}
