package api

import (
	"net/http"
	"strings"
	"time"

	"tapline/node/frame/core"
	"tapline/node/frame/memo"
	"tapline/node/frame/web"
	"tapline/node/frame/web/ratelimit"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/sdkcalls"
)

const (
	// A node sends the primary one note of like calls in this time.
	noteEvery = 5 * time.Minute
	// An SDK key is public, so anyone can make calls that are all unlike. This is for each account and kind.
	notesPerMinute = 20

	serverSDK = "tapline-server"
)

// A sighting rides in a key's use, and names no key. The previous release skips it there, where it would make a
// dead letter of a new kind of record.
const sightingRecords = core.RecordKind[keyUse](core.KeyUseRecord)

type keyUse struct {
	accounts.KeyUse
	Sighting *sdkcalls.Sort `cbor:"4,keyasint,omitempty"`
}

func applyKeyUses(tx *storage.Tx, records []keyUse) error {
	var uses []accounts.KeyUse
	for _, record := range records {
		if record.Sighting == nil {
			uses = append(uses, record.KeyUse)
		} else if err := sdkcalls.Note(tx, record.AccountID, *record.Sighting, record.At); err != nil {
			return err
		}
	}
	return accounts.NoteKeyUses(tx, uses)
}

// sightings keeps all but a few calls from costing more than a look into memory.
type sightings struct {
	noted *memo.Cache[sighting, storage.Time]
	limit *ratelimit.Limiter[sighting] // by account and kind alone
}

type sighting struct {
	accountID int64
	sort      sdkcalls.Sort
}

func newSightings() sightings {
	return sightings{memo.New[sighting, storage.Time](2 << 20), ratelimit.New[sighting](notesPerMinute)}
}

// Note records, for the app's set-up page, that a call has worked. The app and the platform may be unknown.
func (c *Call) Note(kind sdkcalls.Kind, appID, platform storage.Text) {
	c.note(sdkcalls.Sort{Kind: kind, AppID: string(appID), Platform: string(platform)})
}

// NoteUnreadVersion records that Call.SDK is a version whose source the dialect was not checked against.
func (c *Call) NoteUnreadVersion() { c.note(sdkcalls.Sort{Kind: sdkcalls.UnreadVersion}) }

// NoteUnknownRoute records the call's path, without what could be an id.
func (c *Call) NoteUnknownRoute() {
	c.note(sdkcalls.Sort{Kind: sdkcalls.UnknownRoute, Route: c.knownMethod() + " " + c.api.withoutIDs(c.URL.Path)})
}

// NoteRefusal records an error that the app's team can mend, and ignores any other.
func (c *Call) NoteRefusal(err error) {
	switch refused := web.Refusal(err); refused.Status {
	case http.StatusBadRequest, http.StatusUnauthorized, http.StatusForbidden, http.StatusRequestEntityTooLarge,
		http.StatusTooManyRequests:
		c.note(sdkcalls.Sort{Kind: sdkcalls.Refused, Route: c.knownMethod() + " " + c.Route, Code: refused.Code})
	}
}

// noteRevoked leaves the call as it is, without an account.
func (c *Call) noteRevoked(revoked holder, err error) {
	if revoked.key.Kind == accounts.SDKKey {
		known := Call{Request: c.Request, Account: revoked.account, Received: c.Received, SDK: c.SDK, api: c.api}
		known.NoteRefusal(err)
	}
}

func (c *Call) note(sort sdkcalls.Sort) {
	if c.Account.ID == 0 {
		return
	}
	sort.SDKName, sort.SDKVersion = storage.Cut(string(c.SDK.Name), 64), storage.Cut(string(c.SDK.Version), 32)
	seen := c.api.sightings
	if last, _ := seen.noted.Get(sighting{c.Account.ID, sort}); c.Received.Sub(last) < noteEvery {
		return
	}
	if !seen.limit.Allow(sighting{c.Account.ID, sdkcalls.Sort{Kind: sort.Kind}}, c.Received.UTC()) {
		return
	}
	kept := sort
	kept.SDKName, kept.SDKVersion = strings.Clone(sort.SDKName), strings.Clone(sort.SDKVersion) // cut from a header
	use := keyUse{KeyUse: accounts.KeyUse{AccountID: c.Account.ID, At: c.Received}, Sighting: &kept}
	if sightingRecords.Append(c.api.outbox, &use) == nil { // a full outbox must not change the answer
		seen.noted.Put(sighting{c.Account.ID, kept}, c.Received)
	}
}

// fromServer goes by more than the key, since an old app may hold the account's own.
func (c *Call) fromServer(route *Route) bool {
	if c.Key.Kind == accounts.SDKKey {
		return false
	}
	return c.SDK.Name == "" || c.SDK.Name == serverSDK || route.lane() == storage.Owners
}

// noteOutcome leaves out a server's refusals, which its own log shows. Nobody sees a phone's.
func (c *Call) noteOutcome(route *Route, err error) {
	switch server := c.fromServer(route); {
	case route.Access == Public:
	case err == nil && server:
		c.Note(sdkcalls.Server, "", "")
	case err == nil:
		c.Note(sdkcalls.Any, "", "")
	case !server:
		c.NoteRefusal(err)
	}
}

// noteStray records an app's call to a route that the API lacks.
func (a *API) noteStray(w http.ResponseWriter, r *web.Request) {
	if a.replica.Ready() != nil {
		return
	}
	call := &Call{Request: r, Writer: w, Received: a.replica.Now(), SDK: identify(r.Header), api: a}
	if _, err := a.findKey(call); err == nil && !call.fromServer(&Route{}) {
		call.NoteUnknownRoute()
	}
}
