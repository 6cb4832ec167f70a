package outbox

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
)

const checksumBytes = 4

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
	errDamaged = errors.New("a record is cut short or damaged")
)

// Record is one thing that happened at this node. The outbox does not look
// inside it.
type Record struct {
	Kind    uint8
	Payload []byte

	// These say how it waits, and are not stored.
	Class Class
	Owner int64 // whose share it takes
}

// Numbered is a record with its position in its stream, counted from 1.
type Numbered struct {
	Position uint64
	Record
}

// Batch is the oldest undelivered records of one stream, as their file holds them.
type Batch struct {
	Stream string
	First  uint64
	Data   []byte
}

// AppendRecord adds r to a batch's data: its kind, the length of its payload as
// a varint, the payload, and a CRC-32C of those three. This is a stored format.
func AppendRecord(data []byte, r Record) []byte {
	start := len(data)
	data = append(binary.AppendUvarint(append(data, r.Kind), uint64(len(r.Payload))), r.Payload...)
	return binary.BigEndian.AppendUint32(data, crc32.Checksum(data[start:], castagnoli))
}

// Records splits the batch. If it is damaged, as a power cut can leave it, the
// error comes with the records before the damage.
func (b Batch) Records() ([]Numbered, error) {
	var records []Numbered
	for data := b.Data; len(data) > 0; {
		size, sizeBytes := binary.Uvarint(data[1:])
		start := 1 + sizeBytes
		if room := len(data) - start - checksumBytes; sizeBytes <= 0 || room < 0 || size > uint64(room) {
			return records, errDamaged
		}
		end := start + int(size)
		if crc32.Checksum(data[:end], castagnoli) != binary.BigEndian.Uint32(data[end:]) {
			return records, errDamaged
		}
		records = append(records, Numbered{b.First + uint64(len(records)), Record{Kind: data[0], Payload: data[start:end]}})
		data = data[end+checksumBytes:]
	}
	return records, nil
}
