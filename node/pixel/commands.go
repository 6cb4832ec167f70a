package pixel

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/idna"

	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/frame/secret"
	"tapline/storage"
	"tapline/storage/accounts"
)

const (
	maxKeys    = 10
	maxOrigins = 20
	maxName    = 100
	maxOrigin  = 300 // bytes
)

func createKey(tx *storage.Tx, asked change.Change) (accounts.SiteKey, error) {
	return addKey(tx, asked, "dtg_site_"+secret.RandomHex(16), accounts.SiteSettings{})
}

func addKey(
	tx *storage.Tx, asked change.Change, text string, defaults accounts.SiteSettings,
) (none accounts.SiteKey, err error) {
	settings, err := readSettings(defaults, asked.Fields)
	if err != nil {
		return none, err
	}
	if own, err := accounts.SiteKeys(tx, asked.Actor.AccountID); err != nil {
		return none, err
	} else if len(own) >= maxKeys {
		return none, refusal.Conflict(fmt.Sprintf("An account can have at most %d site keys", maxKeys))
	}
	key, err := accounts.AddSiteKey(tx, asked.Actor.AccountID, text, settings)
	if err != nil {
		return key, err
	}
	return key, change.Audit(tx, asked.Actor, "site_key.created", key.Key, nil, settings)
}

func updateKey(tx *storage.Tx, asked change.Change) (accounts.SiteKey, error) {
	stored, err := accounts.SiteKeyByID(tx, asked.Actor.AccountID, asked.Key)
	if err != nil {
		return stored, missing(err)
	}
	if err := asked.Expected.Check(stored.SiteSettings); err != nil {
		return stored, err
	}
	key := stored
	if key.SiteSettings, err = readSettings(stored.SiteSettings, asked.Fields); err != nil {
		return stored, err
	}
	if err := accounts.SaveSiteKey(tx, stored, key); err != nil {
		return key, err
	}
	return key, change.Audit(tx, asked.Actor, "site_key.updated", key.Key, stored.SiteSettings, key.SiteSettings)
}

func revokeKey(tx *storage.Tx, asked change.Change) (accounts.SiteKey, error) {
	key, err := accounts.SiteKeyByID(tx, asked.Actor.AccountID, asked.Key)
	if err != nil {
		return key, missing(err)
	}
	if err := accounts.DeleteSiteKey(tx, key); err != nil {
		return key, err
	}
	return key, change.Audit(tx, asked.Actor, "site_key.revoked", key.Key, key.SiteSettings, nil)
}

func missing(err error) error { return refusal.IfMissing(err, "Site key not found") }

func readSettings(current accounts.SiteSettings, body fields.Object) (accounts.SiteSettings, error) {
	var check fields.Check
	settings := fields.Patch(&check, current, accounts.SiteSettings{}, body)
	check.Line("name", &settings.Name, maxName)
	typed := settings.Origins
	if len(typed) == 0 || len(typed) > maxOrigins {
		check.Fail("origins", fmt.Sprintf("must list 1 to %d origins", maxOrigins))
		return settings, check.Err()
	}
	settings.Origins = nil
	for _, text := range typed {
		if origin, ok := asBrowsersSend(text); !ok {
			check.Fail("origins", fmt.Sprintf("must each be a scheme and a host, "+
				"such as https://www.example.com, and not %q", storage.Cut(text, 60)))
		} else if !slices.Contains(settings.Origins, origin) {
			settings.Origins = append(settings.Origins, origin)
		}
	}
	return settings, check.Err()
}

// asBrowsersSend spells an origin in lower-case ASCII, with no default port or final slash.
func asBrowsersSend(text string) (origin string, ok bool) {
	text = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), "/")
	parsed, err := url.Parse(text)
	if err != nil || len(text) > maxOrigin {
		return "", false
	}
	if text != parsed.Scheme+"://"+parsed.Host || parsed.Hostname() == "" || strings.Contains(text, "*") {
		return "", false
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]
	name := strings.TrimSuffix(parsed.Host, ":"+parsed.Port())
	port := strings.TrimSuffix(strings.TrimSuffix(parsed.Host[len(name):], defaultPort), ":")
	host, err := idna.ToASCII(name)
	strayColon := strings.Contains(name, ":") && !strings.HasPrefix(name, "[")
	return parsed.Scheme + "://" + host + port, err == nil && defaultPort != "" && host != "" && !strayColon
}
