package ui

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"tapline/node/frame/auth"
	"tapline/storage"
)

const (
	sessionCookie = "session"
	noticeCookie  = "notice"
	noticeLife    = time.Minute
)

// Notice tells what a change did.
type Notice struct {
	Text, Secret string
	Failed       bool
}

// newCookie uses the __Host- prefix where it can, so that no subdomain can plant one.
func (v *Visit) newCookie(name, value string, maxAge int) *http.Cookie {
	cookie := &http.Cookie{Name: "tapline_" + name, Value: value, MaxAge: maxAge, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode}
	if cookie.Secure = strings.HasPrefix(v.Frame.Hosts.Web, "https:"); cookie.Secure {
		cookie.Name = "__Host-" + cookie.Name
	}
	return cookie
}

func (v *Visit) cookie(name string) string {
	if cookie, err := v.Cookie(v.newCookie(name, "", 0).Name); err == nil {
		return cookie.Value
	}
	return ""
}

// KeepSession gives the browser a session's token. Only a remembered one outlasts the browser.
func (v *Visit) KeepSession(session auth.Session) {
	seconds := 0
	if session.Remember {
		seconds = max(1, int(session.ExpiresAt.Sub(v.Now()).Seconds()))
	}
	http.SetCookie(v.Writer, v.newCookie(sessionCookie, session.Token, seconds))
}

// DropSession makes the browser forget its token.
func (v *Visit) DropSession() { v.Unstash(sessionCookie) }

type stashed struct {
	Name  string
	Until storage.Time
	Value any
}

// Stash has the browser keep a value that it can neither read nor change.
func (v *Visit) Stash(name string, value any, life time.Duration) {
	text, err := json.Marshal(stashed{name, v.Now().Add(life), value})
	if err != nil {
		panic(err) // the value is a struct of plain values
	}
	http.SetCookie(v.Writer, v.newCookie(name, base64.RawURLEncoding.EncodeToString(v.Frame.box.Seal(string(text))), int(life.Seconds())))
}

// Stashed reads a value into a pointer, and reports whether it is there and still good.
func (v *Visit) Stashed(name string, into any) bool {
	sealed, _ := base64.RawURLEncoding.DecodeString(v.cookie(name))
	text, err := v.Frame.box.Open(sealed)
	found := stashed{Value: into}
	return err == nil && json.Unmarshal([]byte(text), &found) == nil && found.Name == name && found.Until > v.Now()
}

// Unstash makes the browser forget a value.
func (v *Visit) Unstash(name string) { http.SetCookie(v.Writer, v.newCookie(name, "", -1)) }
