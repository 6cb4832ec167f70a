package backup

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/benbjohnson/litestream"
	"github.com/superfly/ltx"

	"tapline/testenv/fakes3"
)

func span(level int, first, last ltx.TXID) *ltx.FileInfo {
	return &ltx.FileInfo{Level: level, MinTXID: first, MaxTXID: last, Size: 1}
}

func TestACheckOfALongHistoryTakesThreeListings(t *testing.T) {
	t.Parallel()
	// Each level has its own past, and ends in files that the next has not merged.
	const end = 1999
	files := []*ltx.FileInfo{span(litestream.SnapshotLevel, 1, 500), span(litestream.SnapshotLevel, 1, 1700)}
	for level, width := range []ltx.TXID{1, 4, 32} {
		for first := ltx.TXID(1); first+width-1 <= end; first += width {
			if level > 0 || first > end-100 {
				files = append(files, span(level, first, first+width-1))
			}
		}
	}
	server := fakes3.Start(t)
	b, err := openBucket(t.Context(), s3URL(server))
	if err != nil {
		t.Fatal(err)
	}
	r := &replicator{bucket: b, ledger: newLedger(nil, files)}
	r.Holder.NodeID = "a"
	put := func(f *ltx.FileInfo) {
		_, err := b.(*s3Bucket).client.PutObject(t.Context(), &s3.PutObjectInput{
			Bucket: new(fakes3.Bucket), Key: new("a/" + b.fileName(f)), Body: bytes.NewReader([]byte{0}),
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, f := range files {
		put(f)
	}
	if err := r.check(t.Context()); err != nil || server.Listings() != 3 {
		t.Errorf("the check took %d listings: %v", server.Listings(), err)
	}
	for _, lost := range []*ltx.FileInfo{span(litestream.SnapshotLevel, 1, 1700), span(2, 1793, 1824), span(1, 1989, 1992), span(0, end, end)} {
		if err := server.Delete(func(key string) bool { return key == "a/"+b.fileName(lost) }); err != nil {
			t.Fatal(err)
		}
		if err := r.check(t.Context()); !errors.Is(err, errLost) {
			t.Errorf("without %s, the check gives %v", b.fileName(lost), err)
		}
		put(lost)
	}
}

func TestACompactionBeginsAfterTheLastGap(t *testing.T) {
	l := newLedger(nil, []*ltx.FileInfo{span(1, 1, 4), span(0, 4, 4), span(0, 5, 5), span(0, 8, 8), span(0, 9, 9), span(litestream.SnapshotLevel, 1, 8)})
	var got []fileID
	for _, f := range l.unmerged() {
		got = append(got, idOf(f))
	}
	if want := []fileID{{0, 8, 8}, {0, 9, 9}, {1, 1, 4}}; !slices.Equal(got, want) {
		t.Errorf("the compactions read %v, want %v", got, want)
	}
}
