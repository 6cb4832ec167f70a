package storage

import (
	"testing"
	"time"
)

func TestWhoGetsTheWriterNext(t *testing.T) {
	command, bulk := &update{urgent: true}, &update{}
	waiting := func(lastBulk time.Time) *turns {
		queues := &turns{urgent: make(chan *update, 1), bulk: make(chan *update, 1), lastBulk: lastBulk}
		queues.bulk <- bulk
		queues.urgent <- command
		return queues
	}
	recently := time.Now().Add(time.Hour)
	if queues := waiting(recently); queues.first(nil) != command || queues.after(command, 0) != nil {
		t.Error("a command does not go first, or waits for bulk work behind it in its batch")
	}
	if queues := waiting(time.Time{}); queues.first(nil) != bulk || queues.after(bulk, 0) != command {
		t.Error("commands starve bulk work, or cannot join its batch")
	}
	if waiting(recently).after(bulk, 0) != bulk || waiting(recently).after(bulk, SliceTime) != command {
		t.Error("small bulk functions do not share a commit, or go on past their slice")
	}
}
