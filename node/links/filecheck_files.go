package links

import (
	"encoding/json"
	"slices"

	"tapline/node/frame/hosts"
	"tapline/storage/accounts"
	"tapline/storage/links"
)

// CheckedFile is one platform's file on one host. Until it is checked, it is not Valid, and may have no Problem.
type CheckedFile struct {
	Platform, Host, URL string
	Valid               bool
	Problem             string

	lists func(body []byte) bool // the app
}

// filesToCheck returns those that should list an app, on each host of its account's links.
func filesToCheck(h *hosts.Hosts, account accounts.Account, app links.App) (files []CheckedFile) {
	for _, origin := range h.AppOrigins(account) {
		add := func(platform, name string, lists func([]byte, links.App) bool) {
			origin.Path = "/.well-known/" + name
			file := CheckedFile{Platform: platform, Host: origin.Host, URL: origin.String(), lists: func(body []byte) bool { return lists(body, app) }}
			if origin.Scheme != "https" {
				file.Problem = "Phones fetch it only over HTTPS. The operator sets PUBLIC_BASE_URL to an https address."
			}
			files = append(files, file)
		}
		if app.IOSTeamID != "" && app.IOSBundleID != "" {
			add("Apple's file", "apple-app-site-association", appleLists)
		}
		if app.AndroidPackage != "" && len(app.AndroidFingerprints) > 0 {
			add("Google's file", "assetlinks.json", googleLists)
		}
	}
	return files
}

func appleLists(body []byte, app links.App) bool {
	type detail struct{ AppIDs []string }
	var file struct{ AppLinks struct{ Details []detail } }
	return json.Unmarshal(body, &file) == nil && slices.ContainsFunc(file.AppLinks.Details, func(d detail) bool {
		return slices.Contains(d.AppIDs, string(app.IOSTeamID+"."+app.IOSBundleID))
	})
}

func googleLists(body []byte, app links.App) bool {
	var file []struct {
		Target struct {
			Package      string   `json:"package_name"`
			Fingerprints []string `json:"sha256_cert_fingerprints"`
		}
	}
	if json.Unmarshal(body, &file) != nil {
		return false
	}
	var listed []string
	for _, statement := range file {
		if statement.Target.Package == string(app.AndroidPackage) {
			listed = append(listed, statement.Target.Fingerprints...)
		}
	}
	return !slices.ContainsFunc(app.AndroidFingerprints, func(wanted string) bool { return !slices.Contains(listed, wanted) })
}
