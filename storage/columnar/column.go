// Package columnar holds one value of each of some thousands of rows, as a list of
// the distinct values and a small code for each row. Counting by it reads a byte a row.
package columnar

import "math"

// MaxRows keeps every row's number, and every code, in 16 bits.
const MaxRows = math.MaxUint16

// Column is a value for each row. A code is a place in Texts, or past those, in Numbers.
type Column struct {
	Texts   []string
	Numbers []int64
	Codes   []uint16
}

// Size is the number of distinct values.
func (c *Column) Size() int { return len(c.Texts) + len(c.Numbers) }

// Number returns a row's value, in a column that has no texts.
func (c *Column) Number(row uint16) int64 { return c.Numbers[c.Codes[row]] }

// WithNumbers returns a column of numbers with each replaced, and no trace of those that went.
func (c *Column) WithNumbers(replace func(row uint16, number int64) int64) *Column {
	var b Builder
	for row := range uint16(len(c.Codes)) {
		b.AddNumber(replace(row, c.Number(row)))
	}
	return b.Column()
}

// Blanked returns the column with zero in some rows, and no trace of what they held.
func (c *Column) Blanked(isBlank func(row uint16) bool) *Column {
	var b Builder
	for row, code := range c.Codes {
		switch {
		case isBlank(uint16(row)):
			b.AddNumber(0)
		case int(code) < len(c.Texts):
			b.AddText(c.Texts[code])
		default:
			b.AddNumber(c.Numbers[int(code)-len(c.Texts)])
		}
	}
	return b.Column()
}

// Builder makes a column of up to MaxRows rows. The zero Builder is ready.
type Builder struct {
	texts   distinct[string]
	numbers distinct[int64]
	places  []int32 // in texts, or complemented, in numbers
}

// AddText adds a row, and returns how many bytes of text that made the column grow.
func (b *Builder) AddText(text string) (grown int) {
	known := len(b.texts.values)
	b.places = append(b.places, b.texts.place(text))
	return (len(b.texts.values) - known) * len(text)
}

// AddNumber adds a row.
func (b *Builder) AddNumber(number int64) { b.places = append(b.places, ^b.numbers.place(number)) }

// Column returns the rows so far.
func (b *Builder) Column() *Column {
	c := &Column{Texts: b.texts.values, Numbers: b.numbers.values, Codes: make([]uint16, len(b.places))}
	for row, place := range b.places {
		if place < 0 {
			place = int32(len(c.Texts)) + ^place
		}
		c.Codes[row] = uint16(place)
	}
	return c
}

type distinct[T comparable] struct {
	values []T
	places map[T]int32
	last   int32 // neighbours are often alike
}

func (d *distinct[T]) place(value T) int32 {
	if d.places == nil {
		d.places = map[T]int32{}
	} else if d.values[d.last] == value {
		return d.last
	}
	place, known := d.places[value]
	if !known {
		place = int32(len(d.values))
		d.places[value], d.values = place, append(d.values, value)
	}
	d.last = place
	return place
}
