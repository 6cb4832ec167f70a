package cluster

import (
	"bytes"
	"context"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/mattn/go-sqlite3"

	"tapline/storage/storagetest"
)

func TestASoundFileIsCheckedOnceHoweverOftenItIsSuspected(t *testing.T) {
	var log bytes.Buffer
	c := &Cluster{db: storagetest.OpenEmpty(t, time.Now), log: slog.New(slog.NewTextHandler(&log, nil)), damage: make(chan error)}
	c.ctx, c.stop = context.WithCancel(t.Context())
	c.loops.Go(c.monitorDamage)
	for range 5 {
		c.damage <- sqlite3.Error{Code: sqlite3.ErrCorrupt}
	}
	c.stop()
	c.loops.Wait()
	if checks := strings.Count(log.String(), "checking the database file"); checks != 1 {
		t.Errorf("the file was checked %d times", checks)
	}
}
