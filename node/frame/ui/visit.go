package ui

import (
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"tapline/node/frame/auth"
	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/frame/web"
	"tapline/node/frame/web/inflight"
	"tapline/storage"
	"tapline/storage/accounts"
)

// Visit is a request that its route's role admits.
type Visit struct {
	*web.Request
	Writer http.ResponseWriter
	Frame  *Frame

	// These are zero on a Public route, until Resume.
	Person      accounts.Person
	Session     auth.Session
	Memberships []accounts.Membership

	// These are set for a role in an account.
	Account accounts.Account
	Place   accounts.Membership // on the team of the live account
	Role    Role

	Scope Scope // of a report

	route        Route
	refused      *refusal.Error // what the page is drawn again for
	refusalShown bool
	cameInTime   bool      // its token was good when it began to arrive
	kept         *keptForm // what the page is drawn for, after a sign-in
	keptShown    bool
	sealed       string // a form that the sign-in page is drawn for
	streaming    bool
	expected     change.Expected
	notice       Notice     // for the next page
	sending      *core.Send // nil unless the handler runs under Once
	answerUntil  storage.Time
}

// DB reads this replica.
func (v *Visit) DB() storage.Querier { return v.Frame.replica.DB.Reader(v.Context()) }

// Now is this node's time.
func (v *Visit) Now() storage.Time { return v.Frame.replica.Now() }

// Log is the node's, with the request's id.
func (v *Visit) Log() *slog.Logger { return v.Frame.log.With("request_id", v.ID) }

// Can reports whether the visitor has a role, or a higher one.
func (v *Visit) Can(role Role) bool {
	switch role {
	case Public:
		return true
	case SignedIn:
		return v.Person.ID != 0
	case Operator:
		return v.Person.Operator
	}
	return role.InAccount() && v.Role >= role
}

// CanEdit is Can(Member), for templates.
func (v *Visit) CanEdit() bool { return v.Can(Member) }

// IsOwner is Can(Owner), for templates.
func (v *Visit) IsOwner() bool { return v.Can(Owner) }

// Query returns one trimmed value of the query string.
func (v *Visit) Query(name string) string { return strings.TrimSpace(v.URL.Query().Get(name)) }

// Actor is the visitor, in their account.
func (v *Visit) Actor() change.Actor {
	actor := change.Actor{AccountID: v.Account.ID}.From(v.Frame.visitors, v.Writer, v.Request.Request)
	if v.Person.ID == 0 {
		return actor
	}
	return auth.As(actor, v.Person)
}

// Change asks to alter the object with a key, or with "" to make one.
func (v *Visit) Change(key string, body fields.Object) change.Change {
	return change.Change{Actor: v.Actor(), Key: key, Fields: body, Expected: v.expected}
}

// Path returns a page of the visit's account. It escapes each segment.
func (v *Visit) Path(segments ...string) string { return AccountPath(v.Account.Username, segments...) }

// AccountPath returns a page of any account.
func AccountPath(username string, segments ...string) string {
	path := Prefix + "/" + username
	for _, segment := range segments {
		path += "/" + url.PathEscape(segment)
	}
	return path
}

// Redirect sends the browser on, with a GET.
func (v *Visit) Redirect(path string) error {
	http.Redirect(v.Writer, v.Request.Request, path, http.StatusSeeOther)
	return nil
}

// Done ends a change: the next page shows the notice.
func (v *Visit) Done(path, notice string) error { return v.Reveal(path, notice, "") }

// Reveal is Done with a secret to copy, which is shown only then.
func (v *Visit) Reveal(path, notice, secret string) error {
	return v.Tell(path, Notice{Text: notice, Secret: secret})
}

// Failed is Done for an attempt that was made, and did not work.
func (v *Visit) Failed(path, notice string) error {
	return v.Tell(path, Notice{Text: notice, Failed: true})
}

// Tell ends a change with any notice.
func (v *Visit) Tell(path string, notice Notice) error {
	v.tell(notice)
	return v.Redirect(path)
}

func (v *Visit) tell(notice Notice) {
	v.notice = notice
	v.Stash(noticeCookie, notice, noticeLife)
}

// JSON answers 200.
func (v *Visit) JSON(body any) error { return web.WriteJSON(v.Writer, http.StatusOK, body) }

// Stream returns the writer for a long answer. An error after this cuts the
// answer short, and draws no page.
func (v *Visit) Stream() http.ResponseWriter {
	v.streaming = true
	return v.Writer
}

// ReadJSON returns the body of a route under /api/.
func (v *Visit) ReadJSON() (fields.Object, error) {
	body, err := web.ReadBody(v.Writer, v.Request, maxFormBytes)
	if err != nil {
		return nil, err
	}
	return fields.Parse(body)
}

// Client is what a rate limit counts by: an IPv4 address, or an IPv6 /64.
func (v *Visit) Client() netip.Prefix {
	return inflight.Network(v.Frame.visitors.Address(v.Request.Request))
}
