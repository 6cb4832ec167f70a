package tap

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"tapline/node/core"
	"tapline/node/hosts"
	"tapline/node/refusal"
	"tapline/node/web"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/apps"
)

// An associationFile lists apps, or is nil if none of them qualifies. An app with
// a username shares its host with other accounts.
type associationFile func([]apps.Owned) any

// Apple and Google remember a 404 for days, so only the primary's word gives one.
func (s *Surface) associations(build associationFile) web.Handler {
	return func(w http.ResponseWriter, r *web.Request) error {
		if err := s.Ready(); err != nil {
			return err
		}
		username, custom := s.hostAccount(r)
		if !custom {
			username = cmp.Or(strings.ToLower(r.URL.Query().Get("u")), username)
		}
		if username == "" && !s.printsPaths(r.Host) {
			return refusal.Invalid("Subdomain not found in host")
		}
		file, err := core.Confirmed(r.Context(), s.Core, func(q storage.Querier) (any, error) {
			served, err := appsOf(q, username)
			if file := build(served); err != nil || file != nil {
				return file, err
			}
			return nil, storage.ErrNotFound
		})
		if err != nil {
			return refusal.IfMissing(err, "Configuration not found")
		}
		header := w.Header()
		header.Set("Access-Control-Allow-Origin", "*")
		header.Set("Cache-Control", "public, max-age=300")
		header.Set("X-Hostname", r.Host)
		if username != "" {
			header.Set("X-Subdomain", username)
		}
		return web.WriteJSON(w, http.StatusOK, file)
	}
}

// printsPaths reports whether a host could be the one in /r/<username>/<slug> links.
func (s *Surface) printsPaths(host string) bool {
	name := hosts.Name(host)
	return !s.Hosts.Subdomains && (name == hosts.Name(s.Hosts.Base.Host) || name != hosts.Name(s.Hosts.Root))
}

func appsOf(q storage.Querier, username string) (served []apps.Owned, err error) {
	if username == "" {
		return apps.OfEveryAccount(q)
	}
	account, err := accounts.ByUsername(q, username)
	if err != nil {
		return nil, err
	}
	own, err := apps.OfAccount(q, account.ID)
	for _, app := range own {
		served = append(served, apps.Owned{App: app})
	}
	return served, err
}

type appleAssociation struct {
	AppLinks struct {
		Apps    [0]string     `json:"apps"`
		Details []appleDetail `json:"details"`
	} `json:"applinks"`
	WebCredentials struct {
		Apps []string `json:"apps"`
	} `json:"webcredentials"`
}

type appleDetail struct {
	AppIDs     [1]string        `json:"appIDs"`
	Components []appleComponent `json:"components"`
}

type appleComponent struct {
	Path string `json:"/"`
}

func appleFile(served []apps.Owned) any {
	var file appleAssociation
	details := &file.AppLinks.Details
	file.WebCredentials.Apps = []string{}
	for _, app := range served {
		if app.IOSTeamID == "" || app.IOSBundleID == "" {
			continue
		}
		id, paths := string(app.IOSTeamID+"."+app.IOSBundleID), appleComponent{"/*"}
		// A test account names the same app as its live one.
		i := slices.IndexFunc(*details, func(d appleDetail) bool { return d.AppIDs[0] == id })
		if i < 0 {
			i, *details = len(*details), append(*details, appleDetail{AppIDs: [1]string{id}})
		}
		if app.Username != "" {
			paths.Path = "/r/" + app.Username + "/*"
		}
		if detail := &(*details)[i]; !slices.Contains(detail.Components, paths) {
			detail.Components = append(detail.Components, paths)
			// On a shared host, this would offer the dashboard's passwords to every account's app.
			if app.Username == "" {
				file.WebCredentials.Apps = append(file.WebCredentials.Apps, id)
			}
		}
	}
	if len(*details) == 0 {
		return nil
	}
	return file
}

type androidStatement struct {
	Relation [1]string     `json:"relation"`
	Target   androidTarget `json:"target"`
}

type androidTarget struct {
	Namespace    string       `json:"namespace"`
	Package      storage.Text `json:"package_name"`
	Fingerprints []string     `json:"sha256_cert_fingerprints"`
}

func androidFile(served []apps.Owned) any {
	var file []androidStatement
	for _, app := range served {
		if app.AndroidPackage != "" {
			file = append(file, androidStatement{
				Relation: [1]string{"delegate_permission/common.handle_all_urls"},
				Target:   androidTarget{"android_app", app.AndroidPackage, append([]string{}, app.AndroidFingerprints...)},
			})
		}
	}
	if file == nil {
		return nil
	}
	return file
}
