package storage

import (
	"bytes"
	"testing"
)

func FuzzALogEntryIsRefusedOrKeepsItsMeaning(f *testing.F) {
	sound, err := entry{entryHeader{Base: 7, Nonce: 9},
		[]statement{{SQL: `VALUES (?, ?, ?)`, Values: []any{nil, int64(1), []byte{2}}, Changes: 1}}}.encode()
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sound)
	f.Add(sound[:entryHeaderSize])
	f.Add([]byte{entryFormat + 1})
	f.Fuzz(func(t *testing.T, data []byte) {
		header, err := decodeEntryHeader(data)
		if err != nil {
			return
		}
		statements, err := decodeStatements(data)
		if err != nil {
			return
		}
		again, err := entry{header, statements}.encode()
		if err != nil || !bytes.Equal(again[:entryHeaderSize], data[:entryHeaderSize]) {
			t.Fatalf("%x was written back as %x (%v)", data, again, err)
		}
		if read, err := decodeStatements(again); err != nil || len(read) != len(statements) {
			t.Errorf("%d statements came back as %d (%v)", len(statements), len(read), err)
		}
	})
}
