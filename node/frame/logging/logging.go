// Package logging builds the node's structured logger.
package logging

import (
	"context"
	"io"
	"log/slog"
	"sync"
	"time"
)

// A warning that a retry loop repeats is logged this often.
const repeatInterval = 30 * time.Second

// New returns a logger that writes text, or one JSON object a line.
func New(w io.Writer, level slog.Level, asJSON bool) *slog.Logger {
	options := &slog.HandlerOptions{Level: level}
	var handler slog.Handler = slog.NewTextHandler(w, options)
	if asJSON {
		handler = slog.NewJSONHandler(w, options)
	}
	return slog.New(quietRepeats{handler, &repeats{byMessage: map[string]*repeat{}}})
}

// quietRepeats passes a warning or error once per interval, with a count of the
// times it was held back. Messages are constants, so the table stays small.
type quietRepeats struct {
	slog.Handler
	seen *repeats
}

type repeats struct {
	mu        sync.Mutex
	byMessage map[string]*repeat
}

type repeat struct {
	logged   time.Time
	heldBack int
}

func (h quietRepeats) Handle(ctx context.Context, r slog.Record) error {
	if r.Level >= slog.LevelWarn {
		heldBack, pass := h.seen.admit(r.Message, r.Time)
		if !pass {
			return nil
		}
		if heldBack > 0 {
			r.Add("repeats", heldBack)
		}
	}
	return h.Handler.Handle(ctx, r)
}

func (h quietRepeats) WithAttrs(attrs []slog.Attr) slog.Handler {
	return quietRepeats{h.Handler.WithAttrs(attrs), h.seen}
}

func (h quietRepeats) WithGroup(name string) slog.Handler {
	return quietRepeats{h.Handler.WithGroup(name), h.seen}
}

func (s *repeats) admit(message string, now time.Time) (heldBack int, pass bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if last := s.byMessage[message]; last != nil {
		if now.Sub(last.logged) < repeatInterval {
			last.heldBack++
			return 0, false
		}
		heldBack = last.heldBack
	}
	s.byMessage[message] = &repeat{logged: now}
	return heldBack, true
}
