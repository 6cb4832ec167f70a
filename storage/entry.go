package storage

import (
	"encoding/binary"
	"errors"
	"fmt"

	"tapline/storage/codec"
)

// entryFormat is the first byte of an entry. The base and the nonce follow as
// big-endian integers, then the statements as compressed CBOR.
const (
	entryFormat     = 1
	entryHeaderSize = 17
)

// errNewerEntry is an ErrUnavailable, so that the node waits for its upgrade.
var errNewerEntry = fmt.Errorf("%w: the log entry comes from a newer release; upgrade this node", ErrUnavailable)

type entryHeader struct {
	Base  uint64 // applied index of the state that the entry was computed on
	Nonce uint64 // lets the primary recognise its own open transaction
}

type entry struct {
	entryHeader
	statements []statement
}

type statement struct {
	_       struct{} `cbor:",toarray"`
	SQL     string
	Values  []any // nil, int64, float64, string or []byte
	Changes int64 // how far the statement moved total_changes
	Script  bool  // several statements and no values: a migration
}

func (s statement) size() int {
	size := len(s.SQL)
	for _, value := range s.Values {
		switch v := value.(type) {
		case string:
			size += len(v)
		case []byte:
			size += len(v)
		default:
			size += 4
		}
	}
	return size
}

func (e entry) encode() ([]byte, error) {
	header := binary.BigEndian.AppendUint64([]byte{entryFormat}, e.Base)
	return codec.Pack(binary.BigEndian.AppendUint64(header, e.Nonce), e.statements)
}

func decodeEntryHeader(data []byte) (entryHeader, error) {
	if len(data) > 0 && data[0] > entryFormat {
		return entryHeader{}, errNewerEntry
	}
	if len(data) < entryHeaderSize || data[0] != entryFormat {
		return entryHeader{}, errors.Join(ErrDiverged, errors.New("the log entry is damaged"))
	}
	return entryHeader{Base: binary.BigEndian.Uint64(data[1:]), Nonce: binary.BigEndian.Uint64(data[9:])}, nil
}

func decodeStatements(data []byte) (statements []statement, err error) {
	err = codec.Unpack(data[entryHeaderSize:], &statements)
	return statements, err
}
