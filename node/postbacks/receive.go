package postbacks

import (
	"errors"
	"net/http"
	"net/netip"
	"strings"

	"tapline/node/decisions/postback"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/refusal"
	"tapline/node/frame/web"
	"tapline/node/frame/web/inflight"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/postbacks"
)

const (
	skAdNetworkPath    = "/.well-known/skadnetwork/report-attribution"
	attributionKitPath = "/.well-known/appattribution/report-attribution"

	maxBodyBytes = 16 << 10 // Apple's are under 1 KB
	// Anyone can send what is refused, so only this many reach an account's share of the outbox.
	countedRefusalsPerMinute = 60
)

const arrivals = core.RecordKind[postbacks.Arrival](core.PostbackRecord)

// sender keeps accounts apart, whose sites may forward through one proxy.
type sender struct {
	network  netip.Prefix
	username string
}

// receipt is for a person with curl: a phone reads only the status.
type receipt struct {
	Outcome string           `json:"outcome"`
	Reason  postback.Refusal `json:"reason,omitempty"`
}

func (s *Service) receivers() (routes []feature.Route) {
	for _, prefix := range []string{"", "/r/:account"} {
		for _, slash := range []string{"", "/"} {
			routes = append(routes,
				feature.Route{Method: http.MethodPost, Path: prefix + skAdNetworkPath + slash, Handle: s.receive},
				feature.Route{Method: http.MethodPost, Path: prefix + attributionKitPath + slash, Handle: retriedOn500(s.receive)})
		}
	}
	return routes
}

// retriedOn500 is for AdAttributionKit, which gives up after any other status. SKAdNetwork tries again after all but 200.
func retriedOn500(handle web.Handler) web.Handler {
	return func(w http.ResponseWriter, r *web.Request) error {
		err := handle(w, r)
		if err == nil {
			return nil
		}
		refused := web.Refusal(err)
		if refused.Status == http.StatusInternalServerError || refused.Status == http.StatusRequestEntityTooLarge {
			return err
		}
		// Written here, so that the log does not take it for a fault.
		return web.WriteJSON(w, http.StatusInternalServerError, web.ErrorEnvelope{Error: web.ErrorObject{Body: refused.Body, RequestID: r.ID}})
	}
}

// receive answers 200 unless the same body could be stored later.
func (s *Service) receive(w http.ResponseWriter, r *web.Request) error {
	r.Quiet = true
	r.ReadIn(storage.Apps, storage.Strangers)
	username := strings.ToLower(r.Param("account"))
	if username == "" {
		username, _ = s.hosts.Owner(r.Host)
	}
	if !s.admit(r, username) {
		return refusal.New(http.StatusTooManyRequests, "rate_limited", "Rate limit exceeded")
	}
	body, err := web.ReadBody(w, r, maxBodyBytes)
	if err != nil {
		return err
	} else if err := s.replica.Ready(); err != nil {
		return err
	}
	read, refused := postback.Apple.Read(body)
	arrival := postbacks.Arrival{At: s.replica.Now(), Postback: read, Shared: username == ""}
	if refused != "" {
		s.countRefusal(r, username, arrival, refused)
		return web.WriteJSON(w, http.StatusOK, receipt{"refused", refused})
	}
	outcome, err := s.store(r, username, arrival)
	if err != nil {
		return err
	}
	return web.WriteJSON(w, http.StatusOK, receipt{Outcome: outcome})
}

// admit counts an address once for each account that exists, and once for all the names that it makes up.
func (s *Service) admit(r *web.Request, username string) bool {
	if username != "" {
		if _, err := accounts.ByUsername(s.replica.DB.Reader(r.Context()), username); err != nil {
			username = ""
		}
	}
	return s.senders.Allow(sender{inflight.Network(s.visitors.Address(r.Request)), username}, s.replica.Clock())
}

// recipient is the account that the address names, whatever any other says of the app, or else the app's holder.
func recipient(username string, storeID int64) func(storage.Querier) (int64, error) {
	return func(q storage.Querier) (int64, error) {
		if username == "" {
			return postbacks.Holder(q, storeID)
		}
		account, err := accounts.ByUsername(q, username)
		return account.ID, err
	}
}

func (s *Service) store(r *web.Request, username string, arrival postbacks.Arrival) (outcome string, err error) {
	arrival.AccountID, err = core.Confirmed(r.Context(), s.replica, recipient(username, arrival.Postback.StoreID))
	if errors.Is(err, storage.ErrNotFound) { // the phone's nine days leave time to mend this
		return "", refusal.NotFound("No account takes this app's postbacks at this address")
	} else if err != nil {
		return "", err
	}
	// A replica that cannot tell, as one without the table yet, leaves the question to the primary.
	if stored, _ := postbacks.Has(s.replica.DB.Reader(r.Context()), arrival.AccountID, arrival.Postback); stored {
		return "duplicate", nil
	}
	return "accepted", arrivals.AppendSynced(s.outbox, &arrival)
}

// countRefusal never fails a request: the count is only a hint for the account's owner.
func (s *Service) countRefusal(r *web.Request, username string, arrival postbacks.Arrival, reason postback.Refusal) {
	if username == "" && arrival.Postback.StoreID <= 0 {
		return
	}
	accountID, err := recipient(username, arrival.Postback.StoreID)(s.replica.DB.Reader(r.Context()))
	if err == nil && s.refusals.Allow(accountID, s.replica.Clock()) {
		_ = arrivals.Append(s.outbox, &postbacks.Arrival{AccountID: accountID, At: arrival.At, Refusal: string(reason)})
	}
}

func addArrivals(tx *storage.Tx, list []postbacks.Arrival) error {
	for _, arrival := range list {
		if err := postbacks.Add(tx, arrival); err != nil {
			return err
		}
	}
	return nil
}
