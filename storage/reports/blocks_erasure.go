package reports

import (
	"slices"

	"tapline/storage"
	"tapline/storage/columnar"
)

// BlockScrub takes what an erasure has removed from the rows out of their blocks too.
// Call NextGeneration first, and then Next until it finds no block.
type BlockScrub struct {
	reading  *reading
	mentions func(dimension, value string) bool
	// After is the seq of the last block that was read, and Bytes how much of it.
	After int64
	Bytes int
}

// NewBlockScrub takes the test for a value that names the person.
func NewBlockScrub(q storage.Querier, accountID, after int64, mentions func(dimension, value string) bool) *BlockScrub {
	return &BlockScrub{reading: newReading(q, accountID, 0), mentions: mentions, After: after}
}

// freeText are the dimensions whose values someone has typed.
var freeText = slices.Concat(campaignColumns, []Dimension{"referrer", EventName})

// Next reads one more block, and returns what the writer must do to it, if anything.
func (s *BlockScrub) Next() (mend func(*storage.Tx) error, found bool, err error) {
	r := s.reading
	b, err := storage.Optional(storage.One[block](r.q, `SELECT * FROM report_blocks WHERE seq = (
		SELECT min(block_seq) FROM report_columns WHERE user_id = ? AND block_seq > ?)`, r.accountID, s.After))
	if b == nil {
		return nil, false, err
	}
	s.After, s.Bytes = b.Seq, 0
	if named, err := s.isNamedIn(*b); err != nil || named {
		return b.remove, true, err
	}
	mend, err = s.blank(*b)
	return mend, true, err
}

func (s *BlockScrub) isNamedIn(b block) (named bool, err error) {
	var column columnar.Column
	err = storage.Each(s.reading.q, func(stored storedColumn) error {
		err := column.DecodeValues(stored.Choices)
		s.Bytes += len(stored.Choices)
		named = named || slices.ContainsFunc(column.Texts, func(value string) bool { return s.mentions(stored.Name, value) })
		return err
	}, `SELECT name, choices FROM report_columns WHERE user_id = ? AND block_seq = ? AND name IN (SELECT value FROM json_each(?))`,
		b.AccountID, b.Seq, storage.List(freeText))
	return named, err
}

// blank clears the personal columns of a block's changed rows. Reads pass over those, so the block stays in use.
func (s *BlockScrub) blank(b block) (func(*storage.Tx) error, error) {
	r := s.reading
	source := sourceNamed(b.Source)
	if source == nil {
		return b.remove, nil
	}
	changed, listed, err := r.changes.rowsIn(source.table, b.span())
	if err != nil || len(source.personal) == 0 || listed && len(changed) == 0 {
		return nil, err
	}
	seg := &segment{source: source, columns: map[string]*columnar.Column{}}
	if !listed || r.load(b, seg, append([]string{seqColumn}, source.personal...)...) != nil { // another release made it
		return b.remove, nil //nolint:nilerr // a block can always go
	}
	seqs, blanked := seg.column(seqColumn), map[string]*columnar.Column{}
	for _, name := range source.personal {
		s.Bytes += b.Rows
		blanked[name] = seg.column(name).Blanked(func(row uint16) bool {
			_, isChanged := slices.BinarySearch(changed, seqs.Number(row))
			return isChanged
		})
	}
	return func(tx *storage.Tx) error {
		for _, name := range source.personal {
			if err := b.replace(tx, name, blanked[name]); err != nil {
				return err
			}
		}
		return nil
	}, nil
}
