// Package mail sends plain-text mail through Resend or an SMTP server.
package mail

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"tapline/node/settings"
)

const (
	sendTimeout = 20 * time.Second
	queueLength = 256
)

// The pauses between the attempts at a queued message.
var retryDelays = []time.Duration{time.Second, 5 * time.Second}

// ErrNotSetUp is Send's answer where no mail service is set.
var ErrNotSetUp = errors.New("mail is not set up")

// Message is for one person.
type Message struct{ To, Subject, Text string }

// Mailer sends mail. Its errors name no recipient, so they can be logged.
type Mailer struct {
	deliver func(context.Context, Message) error // nil if mail is not set up
	queue   chan Message
	log     *slog.Logger
}

// New takes settings that are complete.
func New(s settings.Dashboard, log *slog.Logger) *Mailer {
	m := &Mailer{queue: make(chan Message, queueLength), log: log}
	switch {
	case s.SMTPURL != "":
		m.deliver = smtpServer{s.SMTPURL, s.EmailFrom}.send
	case s.ResendAPIKey != "" && s.ResendURL != "":
		m.deliver = resend{s.ResendURL, s.ResendAPIKey, s.EmailFrom}.send
	}
	return m
}

// Enabled reports whether mail can be sent.
func (m *Mailer) Enabled() bool { return m.deliver != nil }

// Send tries once, and returns when the service has taken the message.
func (m *Mailer) Send(ctx context.Context, message Message) error {
	if !m.Enabled() {
		return ErrNotSetUp
	}
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	return m.deliver(ctx, message)
}

// Queue leaves a message for Run, and never waits. The queue is in memory.
func (m *Mailer) Queue(message Message) {
	if !m.Enabled() {
		return
	}
	select {
	case m.queue <- message:
	default:
		m.log.Error("a mail was dropped, because too many are waiting")
	}
}

// Run sends queued messages until ctx ends.
func (m *Mailer) Run(ctx context.Context) {
	for {
		select {
		case message := <-m.queue:
			if err := m.persist(ctx, message); err != nil {
				m.log.Error("a mail could not be sent", "error", err)
			}
		case <-ctx.Done():
			return
		}
	}
}

func (m *Mailer) persist(ctx context.Context, message Message) error {
	err := m.Send(ctx, message)
	for i := 0; err != nil && i < len(retryDelays); i++ {
		select {
		case <-time.After(retryDelays[i]):
			err = m.Send(ctx, message)
		case <-ctx.Done():
			return err
		}
	}
	return err
}
