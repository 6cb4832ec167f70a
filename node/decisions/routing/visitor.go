package routing

import (
	"cmp"
	"strings"

	"tapline/node/decisions/useragent"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/links"
)

// IPad is the one platform of a rule that is no device type.
const IPad = "ipad"

// RulePlatforms are those that a rule can name.
var RulePlatforms = []string{clicks.IOS, IPad, clicks.Android, clicks.Desktop}

// Visitor is all that a rule asks of whoever opens a link, in a browser or in the app.
type Visitor struct {
	Platform string // ios, ipad, android or desktop; anything else is on no rule's list
	Country  storage.Text
	Language string // a primary tag
	At       storage.Time
	IPHash   []byte
	ClickID  string
}

func (t *Tap) visitor() Visitor {
	platform := PlatformOf(t.Agent)
	if t.Agent.Class == useragent.Library {
		platform = clicks.Desktop
	}
	return Visitor{platform, t.Network.Country, t.Language, t.Now, t.Network.IPHash, t.ClickID}
}

// PlatformOf is a User-Agent's platform, as rules name it.
func PlatformOf(agent useragent.Agent) string {
	if isIPad(agent) {
		return IPad
	}
	return string(agent.Class)
}

func isIPad(agent useragent.Agent) bool {
	return agent.Class == useragent.IOS && (strings.Contains(agent.Raw, "iPad") || strings.Contains(agent.Raw, "Macintosh"))
}

// ApplyRules gives a click that no tap was routed for the rule that a tap would have met.
// It takes the click's whole address hash.
func ApplyRules(click *clicks.Tap, link *links.Link, model storage.Text) {
	v := Visitor{string(click.DeviceType), click.Country, string(click.Lang), click.ClickedAt, click.IPHash, click.ID}
	if v.Platform == clicks.IOS && strings.HasPrefix(strings.ToLower(string(model)), IPad) {
		v.Platform = IPad
	}
	noteRule(click, new(v.RuleOf(link)))
}

func noteRule(click *clicks.Tap, rule *links.Rule) {
	path := forPlatform(useragent.Class(click.DeviceType), rule.IOSDeepLinkPath, rule.AndroidDeepLinkPath)
	click.RoutingRule, click.LinkParams.DeepLink = storage.Text(rule.Name), cmp.Or(click.LinkParams.DeepLink, path)
}
