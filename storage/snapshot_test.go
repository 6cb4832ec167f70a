package storage_test

import (
	"bytes"
	"errors"
	"testing"
	"time"

	"tapline/storage"
	"tapline/storage/storagetest"
	"tapline/testenv"
)

func TestASnapshotInstallsWholeOrNotAtAll(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	source := openNotes(t)
	source.Write(addNote("copied"))
	var sent bytes.Buffer
	if err := source.WriteSnapshot(t.Context(), &sent); err != nil {
		t.Fatal(err)
	}
	sound, target := sent.Bytes(), storagetest.OpenEmpty(t, time.Now)

	flipped := func(at int) []byte {
		damaged := bytes.Clone(sound)
		damaged[at] ^= 0x10
		return damaged
	}
	for name, damaged := range map[string][]byte{
		"empty": nil, "half": sound[:len(sound)/2], "no trailer": sound[:len(sound)-12], "last byte missing": sound[:len(sound)-1],
		"header": flipped(1), "page": flipped(bytes.Index(sound, []byte("copied"))), "checksum": flipped(len(sound) - 1),
	} {
		if err := target.ReadSnapshot(bytes.NewReader(damaged), target.Install); !errors.Is(err, storage.ErrBadSnapshot) || target.HasSchema() {
			t.Errorf("%s: %v", name, err)
		}
	}

	if err := target.ReadSnapshot(bytes.NewReader(sound), target.Install); err != nil || target.Applied() != source.Applied() {
		t.Fatalf("%v, at index %d of %d", err, target.Applied(), source.Applied())
	}
	wantNotes(t, target, "copied")
	storagetest.RequireEqual(t, source.DB, target)
}
