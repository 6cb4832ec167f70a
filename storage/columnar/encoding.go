package columnar

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"slices"
)

// The values are stored as two lists, the texts' lengths and the numbers, and then the texts' bytes.
// A list is its length, its least number and a width, as varints, and then by how much each
// exceeds the least, in so many bytes. The codes take a byte or two each, and none if all rows
// are alike or all differ. Nothing is compressed, since unpacking would cost more than counting does.

var errDamaged = errors.New("a stored column is damaged")

// Encode returns the column's stored form.
func (c *Column) Encode() (values, codes []byte) {
	lengths := make([]int64, len(c.Texts))
	for i, text := range c.Texts {
		lengths[i] = int64(len(text))
	}
	values = appendList(appendList(nil, lengths), c.Numbers)
	for _, text := range c.Texts {
		values = append(values, text...)
	}
	return values, c.encodeCodes()
}

func (c *Column) encodeCodes() []byte {
	codes := []byte{}
	if c.Size() <= 1 || c.Size() == len(c.Codes) && slices.IsSorted(c.Codes) {
		return codes
	}
	for _, code := range c.Codes {
		if c.Size() > 1<<8 {
			codes = binary.LittleEndian.AppendUint16(codes, code)
		} else {
			codes = append(codes, byte(code))
		}
	}
	return codes
}

// Decode replaces the column, and reuses its memory.
func (c *Column) Decode(values, codes []byte, rows int) error {
	if err := c.DecodeValues(values); err != nil {
		return err
	}
	c.Codes = slices.Grow(c.Codes[:0], rows)[:rows]
	switch decoded := c.Codes; {
	case len(codes) == rows:
		widen(decoded, codes)
	case len(codes) == 2*rows:
		for ; len(decoded) > 0 && len(codes) > 1; decoded, codes = decoded[1:], codes[2:] {
			decoded[0] = binary.LittleEndian.Uint16(codes)
		}
	case c.Size() == 1:
		clear(decoded)
	case c.Size() == rows:
		for row := range decoded {
			decoded[row] = uint16(row)
		}
	default:
		return errDamaged
	}
	return nil
}

// widen takes eight codes at a turn, since a screen can have it read a hundred million.
func widen(wide []uint16, codes []byte) {
	for ; len(codes) >= 8 && len(wide) >= 8; wide, codes = wide[8:], codes[8:] {
		wide[0], wide[1], wide[2], wide[3] = uint16(codes[0]), uint16(codes[1]), uint16(codes[2]), uint16(codes[3])
		wide[4], wide[5], wide[6], wide[7] = uint16(codes[4]), uint16(codes[5]), uint16(codes[6]), uint16(codes[7])
	}
	for row, code := range codes {
		wide[row] = uint16(code)
	}
}

// DecodeValues is Decode without the codes.
func (c *Column) DecodeValues(values []byte) error {
	lengths, values, err := readList(nil, values)
	if err != nil {
		return err
	}
	if c.Numbers, values, err = readList(c.Numbers[:0], values); err != nil {
		return err
	}
	c.Texts = c.Texts[:0]
	texts := string(values)
	for _, length := range lengths {
		if length < 0 || length > int64(len(texts)) {
			return errDamaged
		}
		c.Texts, texts = append(c.Texts, texts[:length]), texts[length:]
	}
	return nil
}

func appendList(data []byte, list []int64) []byte {
	var least int64
	width := 1
	if len(list) > 0 {
		least = slices.Min(list)
		width = max(1, (bits.Len64(uint64(slices.Max(list)-least))+7)/8)
	}
	data = binary.AppendVarint(binary.AppendVarint(binary.AppendVarint(data, int64(len(list))), least), int64(width))
	for _, number := range list {
		data = binary.LittleEndian.AppendUint64(data, uint64(number-least))[:len(data)+width]
	}
	return data
}

func readList(list []int64, data []byte) (_ []int64, rest []byte, err error) {
	var head [3]int64
	for i := range head {
		var size int
		if head[i], size = binary.Varint(data); size <= 0 {
			return nil, nil, errDamaged
		}
		data = data[size:]
	}
	count, least, width := int(head[0]), head[1], int(head[2])
	if count < 0 || count > MaxRows || width < 1 || width > 8 || count*width > len(data) {
		return nil, nil, errDamaged
	}
	list = slices.Grow(list, count)[:count]
	mask := uint64(math.MaxUint64) >> (64 - 8*width)
	for i := range list {
		word := data[i*width:]
		if len(word) < 8 {
			word = append(word[:width:width], 0, 0, 0, 0, 0, 0, 0)
		}
		list[i] = least + int64(binary.LittleEndian.Uint64(word)&mask)
	}
	return list, data[count*width:], nil
}
