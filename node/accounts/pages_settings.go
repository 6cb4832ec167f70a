package accounts

import (
	"net/http"

	"tapline/node/frame/ui"
)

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
	var (
		general = ui.Get(root+"/general", ui.Viewer, p.showGeneral, tab("General", 10))
		keys    = ui.Get(root+"/keys", ui.Member, p.showKeys, tab("Keys", 20))
		team    = ui.Get(root+"/team", ui.Member, showTeam, tab("Team", 30))
	)
	return []ui.Route{
		ui.Get(root, ui.Viewer, func(v *ui.Visit) error { return v.Redirect(generalPath(v)) }, ui.Menu{Group: ui.Main, Label: "Settings", Icon: "settings", Order: 90}),
		general,
		general.Post(root+"/hosts", ui.Owner, p.saveHosts),
		general.Post(root+"/retention", ui.Owner, p.saveRetention),
		{Method: http.MethodPut, Path: "/api/admin/settings/retention", Role: ui.Owner, Handle: p.saveRetentionAPI},
		general.Post(root+"/test-environment", ui.Owner, p.createTest),
		general.Post(root+"/leave", ui.Viewer, p.leave),
		general.Post(root+"/delete", ui.Owner, p.deleteAccount),
		keys,
		keys.Post(root+"/keys", ui.Owner, p.createKey),
		keys.Post(root+"/keys/:key/revoke", ui.Owner, p.revokeKey),
		keys.Post(root+"/account-key", ui.Owner, p.regenerateKey),
		team,
		team.Post(root+"/invites", ui.Owner, p.invite),
		team.Post(root+"/invites/:invite/revoke", ui.Owner, p.revokeInvite),
		team.Post(root+"/team/:person/role", ui.Owner, p.setRole),
		team.Post(root+"/team/:person/remove", ui.Owner, p.remove),
	}
}
