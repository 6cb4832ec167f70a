package api

import (
	"encoding/json"
	"net/http"
	"net/netip"
	"strconv"

	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/frame/web/inflight"
	"tapline/node/frame/web/ratelimit"
	"tapline/node/settings"
	"tapline/storage"
	"tapline/storage/accounts"
)

const (
	// This much of each body counts against no limit of bytes, so that a device
	// with a backlog of large events can still report its install and its clicks.
	freeBytes = 4 << 10
	// A carrier puts many phones behind one address.
	phonesPerAddress = 10
	// An SDK that cannot batch its events may send this many for each call that another may make.
	singlesPerCall = 10
	// An address and a device may send these fractions of a key's bytes.
	addressShare, deviceShare = 8, 64
	// An account's keys of one kind have this many keys' worth between them, so that one cannot stop the others.
	keysPerAccount = 2
)

// SiteKey is the kind of key that a website sends, in its call's body or query.
const SiteKey accounts.KeyKind = "site"

// limits are from the narrowest to the widest.
type limits struct {
	perKey int

	device  level[string]
	singles level[string]                            // a device's events that come one to a call
	unnamed *ratelimit.Limiter[bucket[netip.Prefix]] // an address's calls that name no device
	address level[netip.Prefix]
	key     level[string]
	account level[struct{}]
}

// bucket keeps accounts apart, and within one each kind of key.
type bucket[Name comparable] struct {
	accountID int64
	kind      accounts.KeyKind
	name      Name
}

func bucketOf[Name comparable](call *Call, name Name) bucket[Name] {
	return bucket[Name]{call.Account.ID, call.Key.Kind, name}
}

type level[Name comparable] struct {
	calls, bytes *ratelimit.Limiter[bucket[Name]]
}

// newLevel limits no bytes where it limits no calls.
func newLevel[Name comparable](calls, bytes int) level[Name] {
	if calls == 0 {
		bytes = 0
	}
	return level[Name]{ratelimit.New[bucket[Name]](calls), ratelimit.New[bucket[Name]](bytes)}
}

func (l level[Name]) add(charges []ratelimit.Charge, call *Call, name Name, bytes int) []ratelimit.Charge {
	return append(charges, l.calls.Charge(bucketOf(call, name), 1), l.bytes.Charge(bucketOf(call, name), bytes-freeBytes))
}

func newLimits(s settings.API) limits {
	perAddress, bytes := s.RateLimitIP*phonesPerAddress, s.RateLimitMB<<20
	if s.RateLimitAccount > 0 {
		perAddress = min(perAddress, (s.RateLimitAccount+1)/2)
	}
	return limits{
		perKey:  s.RateLimitAccount,
		device:  newLevel[string](s.RateLimitDevice, bytes/deviceShare),
		singles: newLevel[string](s.RateLimitDevice*singlesPerCall, bytes/deviceShare),
		unnamed: ratelimit.New[bucket[netip.Prefix]](s.RateLimitIP),
		address: newLevel[netip.Prefix](perAddress, bytes/addressShare),
		key:     newLevel[string](s.RateLimitAccount, bytes),
		account: newLevel[struct{}](s.RateLimitAccount*keysPerAccount, bytes*keysPerAccount),
	}
}

// screen refuses, before its body is read, a call that admit would refuse whatever device it names.
func (l limits) screen(call *Call) error {
	if call.ContentLength == 0 || ratelimit.Affordable(call.Received.UTC(), l.shared(nil, call, int(call.ContentLength))...) {
		return nil
	}
	return l.answer(call, false)
}

// admit counts a call under every limit, or refuses it and counts nothing.
func (l limits) admit(call *Call) error { return l.admitDevice(call, l.device, deviceID(call)) }

func (l limits) admitDevice(call *Call, devices level[string], device string) error {
	charges := make([]ratelimit.Charge, 0, 8)
	switch {
	case call.Key.Kind == SiteKey: // the pixel has a limit of its own for an address
	case device != "":
		charges = devices.add(charges, call, device, len(call.body))
	default:
		charges = append(charges, l.unnamed.Charge(bucketOf(call, call.Address()), 1))
	}
	return l.answer(call, ratelimit.Spend(call.Received.UTC(), l.shared(charges, call, len(call.body))...))
}

// shared adds the limits that a device shares with others. Only its owner has an
// account's own key, so one server may use all of that, as it may of a server key's.
func (l limits) shared(charges []ratelimit.Charge, call *Call, bytes int) []ratelimit.Charge {
	if call.Key.Kind == accounts.AccountKey {
		return l.key.add(charges, call, call.Key.ID, bytes)
	}
	if call.Key.IsPublic() {
		charges = l.address.add(charges, call, call.sender(), bytes)
	}
	return l.account.add(l.key.add(charges, call, call.Key.ID, bytes), call, struct{}{}, bytes)
}

func (l limits) answer(call *Call, allowed bool) error {
	if now, header := call.Received.UTC(), call.Writer.Header(); l.perKey > 0 {
		header.Set("X-Ratelimit-Limit", strconv.Itoa(l.perKey))
		header.Set("X-Ratelimit-Remaining", strconv.Itoa(l.key.calls.Remaining(bucketOf(call, call.Key.ID), now)))
		header.Set("X-Ratelimit-Reset", strconv.Itoa(ratelimit.SecondsLeft(now)))
	}
	if allowed {
		return nil
	}
	return call.OverLimit()
}

// OverLimit returns a 429, and says when the minute ends.
func (c *Call) OverLimit() error {
	c.Writer.Header().Set("Retry-After", strconv.Itoa(ratelimit.SecondsLeft(c.Received.UTC())))
	return refusal.New(http.StatusTooManyRequests, "rate_limited", "Rate limit exceeded")
}

// AdmitSite holds a call on a public route to the limits of the site key that it brought.
func (c *Call) AdmitSite(account accounts.Account, keyID string) error {
	site := *c
	site.Account, site.Key = account, accounts.Key{ID: keyID, Kind: SiteKey}
	return c.api.limits.admit(&site)
}

// Address is the call's IPv4 address or IPv6 /64, which may be an untrusted proxy's.
func (c *Call) Address() netip.Prefix {
	return inflight.Network(c.api.visitors.Address(c.Request.Request))
}

func (c *Call) sender() netip.Prefix {
	return inflight.Network(c.api.visitors.Sender(c.Request.Request))
}

func deviceID(call *Call) (id string) {
	if call.onlyReads() {
		id = call.URL.Query().Get("device_id")
	} else {
		_ = json.Unmarshal(call.Fields["device_id"], &id) // anything but a string names no device
	}
	return fields.Identifier(storage.Cut(id, 128))
}
