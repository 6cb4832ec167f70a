package accounts

import (
	"embed"
	"net/http"
	"net/netip"
	"net/url"

	"tapline/node/frame/auth"
	"tapline/node/frame/mail"
	"tapline/node/frame/ui"
	"tapline/node/settings"
)

//go:embed templates
var files embed.FS

type entryPages struct {
	auth *auth.Service
	mail *mail.Mailer

	tries, resets, contacts ui.Limit[netip.Prefix]
	mails                   ui.Limit[string]
}

// EntryPages lead into the dashboard, or are about a person rather than an account.
func EntryPages(service *auth.Service, mailer *mail.Mailer, s settings.Dashboard) []ui.Route {
	p := &entryPages{
		auth: service, mail: mailer,
		tries: ui.PerMinute[netip.Prefix](s.SignInRateLimit), resets: ui.PerMinute[netip.Prefix](s.ResetRateLimit),
		contacts: ui.PerHour[netip.Prefix](s.ContactRateLimit), mails: ui.PerMinute[string](s.MailRateLimit),
	}
	var (
		signIn     = ui.Get("/sign-in", ui.Public, p.showSignIn)
		setup      = ui.Get("/setup", ui.Public, p.showSetup)
		signUp     = ui.Get("/sign-up", ui.Public, p.showSignUp)
		forgot     = ui.Get("/forgot-password", ui.Public, p.showForgot)
		reset      = ui.Get("/reset-password", ui.Public, p.showReset)
		invite     = ui.Get("/accept-invite", ui.Public, p.showInvite)
		contact    = ui.Get("/contact", ui.Public, showContact)
		me         = ui.Get("/me", ui.SignedIn, p.showLogin)
		newAccount = ui.Get("/new-account", ui.SignedIn, p.showNewAccount)
		messages   = ui.Get("/admin/messages", ui.Operator, showMessages, ui.Menu{Group: ui.Operations, Label: "Messages", Icon: "mail", Order: 90})
	)
	return []ui.Route{
		ui.Get("", ui.SignedIn, home), ui.Get("/", ui.SignedIn, home),
		signIn, signIn.Post("/sign-in", ui.Public, p.limited(p.signIn)),
		me.Post("/sign-out", ui.SignedIn, p.signOut),
		ui.Get("/enter", ui.Public, p.limited(p.enter)),
		signIn.Post("/sign-in-with", ui.Public, p.limited(p.signInWith)),
		ui.Get("/api/auth/:provider/callback", ui.Public, p.limited(p.callback)),
		setup, setup.Post("/setup", ui.Public, p.limited(p.setUp)),
		{Method: http.MethodPost, Path: "/api/admin/bootstrap", Role: ui.Public, Handle: p.limited(p.bootstrap)},
		signUp, signUp.Post("/sign-up", ui.Public, p.limited(p.signUp)),
		forgot, forgot.Post("/forgot-password", ui.Public, p.forgot),
		reset, reset.Post("/reset-password", ui.Public, p.limited(p.reset)),
		invite, invite.Post("/accept-invite", ui.Public, p.limited(p.acceptInvite)),

		me, me.Post("/me/password", ui.SignedIn, p.reconfirmed(p.changePassword)),
		me.Post("/me/connect/:provider", ui.SignedIn, p.reconfirmed(p.connect)),
		me.Post("/me/disconnect/:provider", ui.SignedIn, p.reconfirmed(p.disconnect)),
		me.Post("/me/sessions/:session/end", ui.SignedIn, p.endSession),
		me.Post("/me/delete", ui.SignedIn, p.reconfirmed(p.deleteLogin)),
		newAccount, newAccount.Post("/new-account", ui.SignedIn, p.limited(p.addAccount)),

		contact, contact.Post("/contact", ui.Public, p.contact),
		{Method: http.MethodPost, Path: "/api/contact", Role: ui.Public, Handle: p.contactAPI},
		messages, messages.Post("/admin/messages/:message/delete", ui.Operator, p.deleteMessage),
	}
}

// SetupPath is the page that makes the first account.
func SetupPath(token string) string { return withToken("/setup", token) }

// InvitePath is the page that accepts an invitation.
func InvitePath(token string) string { return withToken("/accept-invite", token) }

// LinkPath signs in, and then opens an account, or with "" the person's first.
func LinkPath(token, username string) string {
	if username == "" {
		return withToken("/enter", token)
	}
	return withToken("/enter", token) + "&account=" + url.QueryEscape(auth.FoldEmail(username))
}

func withToken(path, token string) string {
	return ui.Prefix + path + "?token=" + url.QueryEscape(token)
}

// limited counts a request that guesses at a secret, or costs a password hash.
func (p *entryPages) limited(handle ui.Handler) ui.Handler {
	return func(v *ui.Visit) error {
		if err := p.tries.Take(v, v.Client()); err != nil {
			return err
		}
		return handle(v)
	}
}

var noAccountPage = ui.NewPage(files, "templates/no-account.html")

func home(v *ui.Visit) error {
	if len(v.Memberships) == 0 {
		return v.Render(noAccountPage, "Welcome", nil)
	}
	return v.Redirect(ui.AccountPath(v.Memberships[0].Username))
}
