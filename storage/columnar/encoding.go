package columnar

import (
	"encoding/binary"
	"errors"
	"slices"
)

// The values are stored as varints: how many texts, each one's length, how many
// numbers, and each one's step from the one before. The texts' bytes follow.
// The codes take a byte or two each, and none if all rows are alike or all differ.
// Neither is compressed, since unpacking would cost more than counting does.

var errDamaged = errors.New("a stored column is damaged")

// Encode returns the column's stored form.
func (c *Column) Encode() (values, codes []byte) {
	values = binary.AppendVarint(values, int64(len(c.Texts)))
	for _, text := range c.Texts {
		values = binary.AppendVarint(values, int64(len(text)))
	}
	values = binary.AppendVarint(values, int64(len(c.Numbers)))
	var last int64
	for _, number := range c.Numbers {
		values, last = binary.AppendVarint(values, number-last), number
	}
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
		for row, code := range codes[:len(decoded)] {
			decoded[row] = uint16(code)
		}
	case len(codes) == 2*rows:
		for row := range decoded {
			decoded[row] = binary.LittleEndian.Uint16(codes[2*row:])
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

// DecodeValues is Decode without the codes.
func (c *Column) DecodeValues(values []byte) error {
	lengths, values, err := readList(nil, values)
	if err != nil {
		return err
	}
	if c.Numbers, values, err = readList(c.Numbers[:0], values); err != nil {
		return err
	}
	for i := 1; i < len(c.Numbers); i++ {
		c.Numbers[i] += c.Numbers[i-1]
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

func readList(list []int64, data []byte) (_ []int64, rest []byte, err error) {
	count, size := binary.Varint(data)
	for ; count > 0 && size > 0; count-- {
		var number int64
		data = data[size:]
		number, size = binary.Varint(data)
		list = append(list, number)
	}
	if size <= 0 {
		return nil, nil, errDamaged
	}
	return list, data[size:], nil
}
