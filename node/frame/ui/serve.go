package ui

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"

	"tapline/node/decisions/routing"
	"tapline/node/frame/auth"
	"tapline/node/frame/hosts"
	"tapline/node/frame/refusal"
	"tapline/node/frame/web"
	"tapline/node/frame/web/inflight"
	"tapline/storage"
	"tapline/storage/accounts"
)

const (
	maxFormBytes   = 256 << 10
	formValueBytes = 256 // in Form and in PostForm, however short the value is
	policy         = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

var (
	// ErrNoPage also answers for another account's pages, so as not to tell that they exist.
	ErrNoPage = refusal.NotFound("There is no such page, or it belongs to an account that you are not on.")

	errCrossSite  = refusal.New(http.StatusForbidden, "cross_site", "This request came from another site.")
	errUndeclared = refusal.New(http.StatusForbidden, "forbidden", "This route declares no role.")
	errNoSession  = refusal.New(http.StatusUnauthorized, "unauthorized", "Sign in first.")
)

func (f *Frame) handler(route Route) web.Handler {
	return func(w http.ResponseWriter, r *web.Request) error {
		if !f.servesHost(r.Host) {
			return f.router.Decline(w, r)
		}
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		header.Set("X-Robots-Tag", "noindex")
		v := &Visit{Request: r, Writer: w, Frame: f, route: route}
		if err := v.run(); err != nil && !v.streaming {
			return v.fail(err)
		} else if err != nil {
			return err
		}
		return nil
	}
}

// servesHost is false for every account's link host and custom domain,
// whose DNS its account may control.
func (f *Frame) servesHost(host string) bool {
	name := hosts.Name(host)
	_, notAddress := netip.ParseAddr(name)
	return notAddress == nil || name == "localhost" || name == hosts.Name(f.Hosts.Base.Host) || name == routing.WebHost(f.Hosts.Web)
}

func (v *Visit) run() error {
	if v.Frame.origins.Check(v.Request.Request) != nil {
		return errCrossSite
	}
	// The form comes first, so that a slow one cannot outlast its sender's session or role.
	if v.Method == http.MethodPost && v.Header.Get("Content-Type") != "" && !v.route.isAPI() {
		if err := v.parseForm(); err != nil {
			return err
		}
	}
	v.ReadIn(storage.Owners, 0)
	if err := v.admit(); err != nil {
		return err
	}
	v.ReadIn(storage.Owners, v.Account.ID)
	err := v.route.Handle(v)
	if err == nil || v.route.page == nil || !v.Can(v.route.page.Role) {
		return err
	}
	switch refused := web.Refusal(err); refused.Status {
	case http.StatusBadRequest, http.StatusConflict, http.StatusTooManyRequests, http.StatusServiceUnavailable:
		v.refused = refused
		return v.route.page.Handle(v)
	}
	return err
}

// parseForm leaves a multipart body to its handler, which sets its own limit.
func (v *Visit) parseForm() error {
	body := v.Body
	v.Body = http.MaxBytesReader(v.Writer, body, maxFormBytes)
	defer func() { v.Body = body }()
	err := v.ParseForm()
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		message := fmt.Sprintf("A form can hold at most %d KB.", maxFormBytes>>10)
		return refusal.New(http.StatusRequestEntityTooLarge, "payload_too_large", message)
	} else if errors.Is(err, inflight.ErrBusy) {
		return err
	} else if err != nil {
		return refusal.Invalid("The form did not arrive whole.")
	}
	values := 0
	for _, list := range v.PostForm {
		values += len(list)
	}
	return v.Hold(values * formValueBytes)
}

func (v *Visit) admit() error {
	switch need := v.route.Role; {
	case need == Public:
		return nil
	case need < Public || need > Operator:
		return errUndeclared
	}
	if signedIn, err := v.Resume(); err != nil {
		return err
	} else if !signedIn {
		return errNoSession
	}
	if v.route.Role.InAccount() {
		if err := v.enterAccount(); err != nil {
			return err
		}
	}
	if !v.Can(v.route.Role) {
		return tooLow{v.Role, v.route.Role}
	}
	return nil
}

// Resume fills in the person, and reports whether there is one. Only a Public
// route needs to call it.
func (v *Visit) Resume() (bool, error) {
	token := v.cookie(sessionCookie)
	if token == "" || v.Person.ID != 0 {
		return v.Person.ID != 0, nil
	}
	session, err := v.Frame.Auth.Resume(v.Context(), v.Actor(), token)
	if errors.Is(err, auth.ErrSignedOut) {
		v.DropSession()
		return false, nil
	} else if err != nil {
		return false, err
	}
	if v.Session = session; session.Token != token {
		v.KeepSession(session)
	}
	if v.Memberships, err = accounts.Memberships(v.DB(), session.PersonID); err == nil {
		v.Person, err = accounts.PersonByID(v.DB(), session.PersonID)
	}
	return err == nil, err
}

func (v *Visit) enterAccount() error {
	username := v.Param("account")
	if v.route.isAPI() {
		if username = v.Query("account"); username == "" && len(v.Memberships) > 0 {
			username = v.Memberships[0].Username
		}
	}
	account, err := accounts.ByUsername(v.DB(), username)
	if err != nil && !errors.Is(err, storage.ErrNotFound) {
		return err
	}
	for _, place := range v.Memberships {
		if place.AccountID == auth.TeamOf(account) {
			v.Account, v.Place, v.Role = account, place, teamRoles[place.Role]
			return nil
		}
	}
	return ErrNoPage
}

// tooLow is the refusal of a role.
type tooLow struct{ role, required Role }

func (e tooLow) Error() string {
	if e.required == Operator {
		return "This is for the operator of this Tapline."
	}
	return fmt.Sprintf("This needs the %s role, and yours is %s.", e.required, e.role)
}

var (
	errorPage   = NewPage(files, "templates/error.html")
	errorTitles = map[int]string{
		http.StatusForbidden:          "Not allowed",
		http.StatusNotFound:           "Not found",
		http.StatusGone:               "No longer valid",
		http.StatusServiceUnavailable: "Try again shortly",
	}
)

func (v *Visit) fail(err error) error {
	var answer struct {
		Error struct {
			web.ErrorObject
			Role         string `json:"role,omitempty"`
			RequiredRole string `json:"required_role,omitempty"`
		} `json:"error"`
	}
	if errors.Is(err, storage.ErrNotFound) && !errors.Is(err, storage.ErrUnavailable) {
		err = ErrNoPage
	}
	refused := web.Refusal(err)
	if low, ok := errors.AsType[tooLow](err); ok {
		refused = refusal.New(http.StatusForbidden, "insufficient_role", low.Error())
		answer.Error.Role, answer.Error.RequiredRole = max(low.role, SignedIn).String(), low.required.String()
	}
	switch refused.Status {
	case http.StatusInternalServerError:
		v.Log().Error("a request failed: "+v.Route, "error", err)
	case http.StatusServiceUnavailable:
		v.Writer.Header().Set("Retry-After", "5")
	}
	switch {
	case v.route.isAPI() && v.Header.Get("Sec-Fetch-Mode") != "navigate":
		answer.Error.ErrorObject = web.ErrorObject{Body: refused.Body, RequestID: v.ID}
		return web.WriteJSON(v.Writer, refused.Status, answer)
	case refused == errNoSession && v.Method == http.MethodGet:
		return v.Redirect(Prefix + "/sign-in?next=" + url.QueryEscape(v.URL.RequestURI()))
	case refused == errNoSession:
		return v.Redirect(Prefix + "/sign-in")
	}
	v.refused, v.refusalShown, v.route.Menu, v.route.page = refused, true, Menu{}, nil
	return v.Render(errorPage, cmp.Or(errorTitles[refused.Status], "That did not work"), refused)
}
