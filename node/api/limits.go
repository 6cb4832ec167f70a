package api

import (
	"encoding/json"
	"net/http"
	"strconv"

	"tapline/node/fields"
	"tapline/node/ratelimit"
	"tapline/node/refusal"
	"tapline/node/settings"
)

type limits struct {
	perAccount      int
	account         *ratelimit.Limiter[int64]
	device, address *ratelimit.Limiter[client]
}

// client is a device or an address, as one account sees it.
type client struct {
	accountID int64
	name      string
}

func newLimits(s settings.API) limits {
	return limits{
		perAccount: s.RateLimitAccount, account: ratelimit.New[int64](s.RateLimitAccount),
		device: ratelimit.New[client](s.RateLimitDevice), address: ratelimit.New[client](s.RateLimitIP),
	}
}

// admit counts a call against its account, then against its device or address.
func (l limits) admit(call *Call) error {
	now, header := call.Received.UTC(), call.Writer.Header()
	reset := strconv.Itoa(ratelimit.SecondsLeft(now))
	remaining, allowed := l.account.Take(call.Account.ID, now)
	if l.perAccount > 0 {
		header.Set("X-Ratelimit-Limit", strconv.Itoa(l.perAccount))
		header.Set("X-Ratelimit-Remaining", strconv.Itoa(remaining))
		header.Set("X-Ratelimit-Reset", reset)
	}
	if allowed && l.admitsClient(call) {
		return nil
	}
	header.Set("Retry-After", reset)
	return refusal.New(http.StatusTooManyRequests, "rate_limited", "Rate limit exceeded")
}

func (l limits) admitsClient(call *Call) bool {
	if device := deviceID(call); device != "" {
		return l.device.Allow(client{call.Account.ID, device}, call.Received.UTC())
	}
	return l.address.Allow(client{call.Account.ID, string(call.Network().IPHash)}, call.Received.UTC())
}

func deviceID(call *Call) (id string) {
	if call.onlyReads() {
		id = call.URL.Query().Get("device_id")
	} else {
		_ = json.Unmarshal(call.Fields["device_id"], &id) // anything but a string names no device
	}
	return fields.Cut(id, 128)
}
