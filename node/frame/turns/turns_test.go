package turns_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"tapline/node/frame/turns"
	"tapline/storage"
	"tapline/storage/storagetest"
)

func TestTwoCoresServeOneReadAndOneLongRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue := turns.New(storagetest.OpenEmpty(t, time.Now), 2)
		running, finish := make(chan string, 3), map[string]chan struct{}{}
		for _, name := range []string{"first", "second", "third"} {
			done := make(chan struct{})
			finish[name] = done
			go func() {
				if err := queue.View(t.Context(), func(storage.Querier) error { running <- name; <-done; return nil }); err != nil {
					t.Error(err)
				}
			}()
			synctest.Wait()
		}
		begins := func(want string) {
			t.Helper()
			if synctest.Wait(); len(running) != 1 || <-running != want {
				t.Fatalf("the %s read did not begin alone", want)
			}
		}
		begins("first")
		time.Sleep(time.Second)
		begins("second")

		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if err := queue.View(ctx, nil); !errors.Is(err, context.DeadlineExceeded) || len(running) > 0 {
			t.Fatalf("beside two long reads, %d more began, and a waiting one ended with %v", len(running), err)
		}
		close(finish["first"])
		begins("third")
		close(finish["second"])
		close(finish["third"])
		synctest.Wait()
	})
}
