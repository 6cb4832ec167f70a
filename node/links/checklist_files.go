package links

import (
	"tapline/node/decisions/associations"
	"tapline/node/frame/hosts"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/links"
)

const ownHostAdvice = "Add a custom domain under Settings, Domains, " +
	"or ask the operator to give each account a subdomain with ROOT_DOMAIN."

// AssociationFiles knows what keeps an account's apps out of the association files of the host
// that its links are printed on.
type AssociationFiles struct {
	noHost, shared bool
	apple, android map[string]bool // the apps that do not fit
}

// ReadAssociationFiles looks at the files as they are served now.
func ReadAssociationFiles(q storage.Querier, h *hosts.Hosts, account accounts.Account) (AssociationFiles, error) {
	if len(h.AppOrigins(account)) == 0 {
		return AssociationFiles{noHost: true}, nil
	}
	f := AssociationFiles{shared: !h.Subdomains && h.Custom().Canonical[account.ID] == ""}
	username := account.Username
	if f.shared && !account.Tenant {
		username = ""
	}
	served, err := links.AppsOnHostOf(q, username)
	f.apple, f.android = associations.Apple.LeftOut(served), associations.Android.LeftOut(served)
	return f, err
}

// step is done if the app has what a file needs, and is in it.
func (f AssociationFiles) step(key, title string, complete, leftOut bool, next string) SetupStep {
	switch {
	case f.noHost:
		next = "This account's links are on a host that others share, whose files cannot list its apps, " +
			"so they open in the browser. " + ownHostAdvice
	case leftOut && f.shared:
		next = "The file that this account shares with others is full. " + ownHostAdvice
	case leftOut:
		next = "The file is full. Delete the apps that are not in use, or move some to another account."
	}
	return requiredStep(key, title, complete && !f.noHost && !leftOut, next)
}
