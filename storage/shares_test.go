package storage

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestAFullShareKeepsOnlyItsOwnKeyWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shares Shares[string]
		enter := func(key string, wantWait time.Duration) (leave func()) {
			t.Helper()
			began := time.Now()
			leave, err := shares.Enter(t.Context(), key, 2)
			if waited := time.Since(began); err != nil || waited != wantWait {
				t.Fatalf("%s waited %s, want %s: %v", key, waited, wantWait, err)
			}
			return leave
		}
		first, second := enter("busy", 0), enter("busy", 0)
		enter("other", 0)()

		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if _, err := shares.Enter(ctx, "busy", 2); !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("a third entry ended with %v", err)
		}
		time.AfterFunc(time.Second, first)
		enter("busy", time.Second)()
		second()
		if len(shares.byKey) != 0 {
			t.Errorf("%d idle keys are kept", len(shares.byKey))
		}
	})
}
