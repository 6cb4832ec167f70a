package storage

import (
	"database/sql/driver"
	"errors"
)

// PortionBytes is the text that one page of a list holds, whatever its limit on rows.
const PortionBytes = 4 << 20

var errPortionFull = errors.New("the portion is full")

// Portion is a Querier whose queries end early, after PortionBytes.
type Portion struct {
	Of Querier
	// Full says that the last query was ended. It then gave at least two rows.
	Full bool
}

func (p *Portion) query(query string, values []any, visit rowVisitor) error {
	bytes, rows := 0, 0
	err := p.Of.query(query, values, func(columns []string, row []driver.Value) error {
		if rows++; bytes >= PortionBytes && rows > 2 {
			return errPortionFull
		}
		bytes += textBytes(row)
		return visit(columns, row)
	})
	if p.Full = errors.Is(err, errPortionFull); p.Full {
		return nil
	}
	return err
}

// Limit is the size of a page, for one who asked for limit+1 rows to learn
// whether there are more, and got so many.
func (p *Portion) Limit(limit, got int) int {
	if p.Full {
		return got - 1
	}
	return limit
}

// Metered returns a Querier that reports the text that it reads, a part at a
// time, and ends a query if count fails.
func Metered(q Querier, count func(bytes int) error) Querier { return meter{q, count} }

const meterStep = 64 << 10

type meter struct {
	of    Querier
	count func(bytes int) error
}

func (m meter) query(query string, values []any, visit rowVisitor) error {
	uncounted := 0
	return m.of.query(query, values, func(columns []string, row []driver.Value) error {
		if uncounted += textBytes(row); uncounted >= meterStep {
			if err := m.count(uncounted); err != nil {
				return err
			}
			uncounted = 0
		}
		return visit(columns, row)
	})
}

func textBytes(row []driver.Value) (bytes int) {
	for _, value := range row {
		switch text := value.(type) {
		case string:
			bytes += len(text)
		case []byte:
			bytes += len(text)
		}
	}
	return bytes
}
