package outbox

import (
	"encoding/binary"
	"errors"
)

// Record is one thing that happened at this node. The outbox does not look
// inside it.
type Record struct {
	Kind    uint8
	Payload []byte
}

// Numbered is a record with its position in its stream, counted from 1.
type Numbered struct {
	Position uint64
	Record
}

// Batch is the oldest undelivered records of one stream.
type Batch struct {
	Stream string
	Groups []Group
}

// Group is the records of one group commit. Each is its kind, the length of its
// payload as a varint, and the payload.
type Group struct {
	_     struct{} `cbor:",toarray"`
	First uint64
	Data  []byte
}

func appendRecord(data []byte, r Record) []byte {
	return append(binary.AppendUvarint(append(data, r.Kind), uint64(len(r.Payload))), r.Payload...)
}

// Records splits the group. If it is damaged, the error comes with the records
// before the damage.
func (g Group) Records() ([]Numbered, error) {
	var records []Numbered
	for data := g.Data; len(data) > 0; {
		size, sizeBytes := binary.Uvarint(data[1:])
		if sizeBytes <= 0 || size > uint64(len(data)-1-sizeBytes) {
			return records, errors.New("the group of records is cut short")
		}
		start := 1 + sizeBytes
		end := start + int(size)
		records = append(records, Numbered{g.First + uint64(len(records)), Record{data[0], data[start:end]}})
		data = data[end:]
	}
	return records, nil
}
