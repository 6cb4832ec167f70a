package associations

import (
	"slices"

	"tapline/storage"
	"tapline/storage/links"
)

// Apple is apple-app-site-association, and Android is assetlinks.json. Each lists only the apps that
// its reader could verify: to Google, a statement with no fingerprint is malformed.
var (
	Apple   = Format{hasAppleID, appleFile}
	Android = Format{isSignedPackage, androidFile}
)

func hasAppleID(app links.OwnedApp) bool { return app.IOSTeamID != "" && app.IOSBundleID != "" }

func isSignedPackage(app links.OwnedApp) bool {
	return app.AndroidPackage != "" && len(app.AndroidFingerprints) > 0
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

func appleFile(served []links.OwnedApp) any {
	var file appleAssociation
	details := &file.AppLinks.Details
	*details, file.WebCredentials.Apps = []appleDetail{}, []string{}
	for _, app := range served {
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

func androidFile(served []links.OwnedApp) any {
	file := make([]androidStatement, len(served))
	for i, app := range served {
		file[i] = androidStatement{
			Relation: [1]string{"delegate_permission/common.handle_all_urls"},
			Target:   androidTarget{"android_app", app.AndroidPackage, app.AndroidFingerprints},
		}
	}
	return file
}
