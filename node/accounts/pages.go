package accounts

import (
	"embed"
	"net/http"
	"net/netip"

	"tapline/node/frame/auth"
	"tapline/node/frame/mail"
	"tapline/node/frame/ui"
)

//go:embed templates
var files embed.FS

type entryPages struct {
	auth *auth.Service
	mail *mail.Mailer

	tries, resets, contacts ui.Limit[netip.Prefix]
	mails                   ui.Limit[string] // by recipient
}

// entryPages lead into the dashboard, or are about a person rather than an account.
func (s *Service) entryPages() []ui.Route {
	p := &entryPages{
		auth:     s.auth,
		mail:     s.mail,
		tries:    ui.PerMinute[netip.Prefix](s.settings.SignInRateLimit),
		resets:   ui.PerMinute[netip.Prefix](s.settings.ResetRateLimit),
		contacts: ui.PerHour[netip.Prefix](s.settings.ContactRateLimit),
		mails:    ui.PerMinute[string](s.settings.MailRateLimit),
	}
	messagesMenu := ui.Menu{Group: ui.Operations, Label: "Messages", Icon: "mail", Order: 90}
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
		messages   = ui.Get("/admin/messages", ui.Operator, showMessages, messagesMenu)
	)
	return []ui.Route{
		ui.Get("", ui.SignedIn, home),
		ui.Get("/", ui.SignedIn, home),
		ui.Get("/:account/"+ui.HomeSegment, ui.Viewer, openFirstPage),
		signIn,
		signIn.Post("/sign-in", ui.Public, p.limited(p.signIn)).CarriesKept(),
		me.Post("/sign-out", ui.SignedIn, p.signOut),
		ui.Get("/enter", ui.Public, p.limited(p.enter)),
		signIn.Post("/sign-in-with", ui.Public, p.limited(p.signInWith)).CarriesKept(),
		ui.Get("/api/auth/:provider/callback", ui.Public, p.limited(p.callback)),
		setup,
		setup.Post("/setup", ui.Public, p.limited(p.setUp)),
		{Method: http.MethodPost, Path: "/api/admin/bootstrap", Role: ui.Public, Handle: p.limited(p.bootstrap)},
		signUp,
		signUp.Post("/sign-up", ui.Public, p.limited(p.signUp)),
		forgot,
		forgot.Post("/forgot-password", ui.Public, p.forgot),
		reset,
		reset.Post("/reset-password", ui.Public, p.limited(p.reset)),
		invite,
		invite.Post("/accept-invite", ui.Public, p.limited(p.acceptInvite)),

		me,
		me.Post("/me/password", ui.SignedIn, p.reconfirmed(p.changePassword)),
		me.Post("/me/connect/:provider", ui.SignedIn, p.reconfirmed(p.connect)),
		me.Post("/me/disconnect/:provider", ui.SignedIn, p.reconfirmed(p.disconnect)),
		me.Post("/me/sessions/:session/end", ui.SignedIn, p.endSession),
		me.Post("/me/delete", ui.SignedIn, p.reconfirmed(p.deleteLogin)),
		newAccount,
		newAccount.Post("/new-account", ui.SignedIn, p.limited(p.addAccount)),

		contact,
		contact.Post("/contact", ui.Public, p.contact),
		{Method: http.MethodPost, Path: "/api/contact", Role: ui.Public, Handle: p.contactAPI},
		messages,
		messages.Post("/admin/messages/:message/delete", ui.Operator, p.deleteMessage),
	}
}

type settingsPages struct {
	*Service
	invites ui.Limit[int64] // by person
}

func (s *Service) settingsPages() []ui.Route {
	p := &settingsPages{s, ui.PerHour[int64](s.settings.InviteRateLimit)}
	const root = "/:account/settings"
	tab := func(label string, order int) ui.Menu {
		return ui.Menu{Group: ui.SettingsTabs, Label: label, Order: order}
	}
	menu := ui.Menu{Group: ui.Main, Label: "Settings", Icon: "settings", Order: 90}
	var (
		general = ui.Get(root+"/general", ui.Viewer, p.showGeneral, tab("General", 10))
		keys    = ui.Get(root+"/keys", ui.Member, p.showKeys, tab("Keys", 20))
		team    = ui.Get(root+"/team", ui.Member, showTeam, tab("Team", 30))
	)
	return []ui.Route{
		ui.Get(root, ui.Viewer, func(v *ui.Visit) error { return v.Redirect(generalPath(v)) }, menu),
		general,
		general.Post(root+"/hosts", ui.Owner, p.saving(hostsForm, "The allowed hosts are saved.")),
		general.Post(root+"/time-zone", ui.Owner, p.saving(zoneForm, "The time zone is saved.")),
		general.Post(root+"/retention", ui.Owner, p.saveRetention),
		{Method: http.MethodPut, Path: "/api/admin/settings/retention", Role: ui.Owner, Handle: p.saveRetentionAPI},
		general.Post(root+"/test-environment", ui.Owner, p.createTest),
		general.Post(root+"/leave", ui.Viewer, p.leaveTeam),
		general.Post(root+"/delete", ui.Owner, p.deleteAccount),
		keys,
		keys.Post(root+"/keys", ui.Owner, p.createKey),
		keys.Post(root+"/keys/:key/short-links", ui.Owner, p.switchShortLinks),
		keys.Post(root+"/keys/:key/revoke", ui.Owner, p.revokeKey),
		keys.Post(root+"/server-keys", ui.Owner, p.createServerKey),
		keys.Post(root+"/server-keys/:server/revoke", ui.Owner, p.revokeServerKey),
		keys.Post(root+"/account-key", ui.Owner, p.regenerateKey),
		team,
		team.Post(root+"/invites", ui.Owner, p.invite),
		team.Post(root+"/invites/:invite/revoke", ui.Owner, p.revokeInvite),
		team.Post(root+"/team/:person/role", ui.Owner, p.setRole),
		team.Post(root+"/team/:person/remove", ui.Owner, p.removeFromTeam),
	}
}
