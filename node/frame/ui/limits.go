package ui

import (
	"net/http"
	"time"

	"tapline/node/frame/refusal"
	"tapline/node/frame/web/ratelimit"
)

// Limit allows each key so many requests in a period, on one node.
type Limit[K comparable] struct {
	counts  *ratelimit.Limiter[K]
	minutes int64
	message string
}

// PerMinute returns a limit. With 0 it allows everything.
func PerMinute[K comparable](n int) Limit[K] {
	return Limit[K]{ratelimit.New[K](n), 1, "Too many tries. Wait a minute, and try again."}
}

// PerHour is PerMinute for an hour.
func PerHour[K comparable](n int) Limit[K] {
	return Limit[K]{ratelimit.New[K](n), 60, "Too many tries. Wait an hour, and try again."}
}

// Take counts a request, and refuses one that is over the limit.
func (l Limit[K]) Take(v *Visit, key K) error {
	// The limiter counts minutes, so it is given a clock that runs slow.
	if l.counts.Allow(key, time.Unix(v.Frame.replica.Clock().Unix()/l.minutes, 0)) {
		return nil
	}
	return refusal.New(http.StatusTooManyRequests, "rate_limited", l.message)
}
