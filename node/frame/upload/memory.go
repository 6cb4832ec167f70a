package upload

import (
	"context"
	"net/http"

	"golang.org/x/sync/semaphore"

	"tapline/node/frame/refusal"
)

// MemoryFactor is how many times a file's text its import takes in memory.
const MemoryFactor = 6

// Above this, a file needs more than a request can be given, so only one is taken at a time.
const largeFile = 4 << 20

var (
	errOneAtOnce = refusal.New(http.StatusServiceUnavailable, "unavailable",
		"Another large file is being imported. Try again in a minute.")

	// Memory is the process's, so this is too.
	largeImport = semaphore.NewWeighted(1)
)

// TakeTurn refuses a large file while another is being imported.
func TakeTurn(fileBytes int) (done func(), err error) {
	if fileBytes < largeFile {
		return func() {}, nil
	} else if !largeImport.TryAcquire(1) {
		return nil, errOneAtOnce
	}
	return func() { largeImport.Release(1) }, nil
}

// AwaitTurn is TakeTurn for a caller who can wait, and whose file is not in memory yet.
func AwaitTurn(ctx context.Context, fileBytes int64) (done func(), err error) {
	if fileBytes < largeFile {
		return func() {}, nil
	} else if err := largeImport.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	return func() { largeImport.Release(1) }, nil
}
