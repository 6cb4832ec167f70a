package storagetest

import (
	"context"
	"maps"
	"testing"

	"tapline/storage"
)

// RequireEqual fails the test unless two replicas hold the same rows.
func RequireEqual(t testing.TB, a, b *storage.DB) {
	t.Helper()
	if left, right := Checksums(t, a), Checksums(t, b); !maps.Equal(left, right) {
		t.Fatalf("the replicas differ:\n%v\n%v", left, right)
	}
}

// Checksums returns the digest of each table.
func Checksums(t testing.TB, db *storage.DB) (sums map[string]string) {
	t.Helper()
	// The test's own context has ended by the time that cleanups run.
	err := db.View(context.Background(), func(q storage.Querier) (err error) {
		sums, err = storage.Checksums(q)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return sums
}
