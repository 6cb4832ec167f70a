package links

import (
	"tapline/node/decisions/associations"
	"tapline/node/frame/hosts"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/links"
)

const ownHost = "Add a custom domain under Settings, Domains, or ask the operator to give each account a subdomain with ROOT_DOMAIN."

// Files knows what keeps an account's apps out of the association files of the host that its links are printed on.
type Files struct {
	noHost, shared bool
	apple, android map[string]bool // the apps that do not fit
}

// ReadFiles looks at the files as they are served now.
func ReadFiles(q storage.Querier, h *hosts.Hosts, account accounts.Account) (Files, error) {
	if len(h.AppOrigins(account)) == 0 {
		return Files{noHost: true}, nil
	}
	f, username := Files{shared: !h.Subdomains && h.Custom().Canonical[account.ID] == ""}, account.Username
	if f.shared && !account.Tenant {
		username = ""
	}
	served, err := links.AppsOnHostOf(q, username)
	f.apple, f.android = associations.Apple.LeftOut(served), associations.Android.LeftOut(served)
	return f, err
}

// step is done if the app has what a file needs, and is in it.
func (f Files) step(key, title string, complete, leftOut bool, next string) Step {
	switch {
	case f.noHost:
		return required(key, title, false, "This account's links are on a host that others share, whose files cannot list its apps, so they open in the browser. "+ownHost)
	case leftOut && f.shared:
		return required(key, title, false, "The file that this account shares with others is full. "+ownHost)
	case leftOut:
		return required(key, title, false, "The file is full. Delete the apps that are not in use, or move some to another account.")
	}
	return required(key, title, complete, next)
}
