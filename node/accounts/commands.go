package accounts

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/idna"

	"tapline/jobs/closure"
	"tapline/node/frame/auth"
	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/retention"
)

const maxRedirectHosts = 100

// A wildcard needs two labels after it, so that none covers a whole top-level domain.
var redirectHostShape = regexp.MustCompile(`^(\*\.[a-z0-9-]{1,63}\.)?([a-z0-9-]{1,63}\.){0,15}[a-z0-9-]{1,63}$`)

// AccountSettings is what the owner can change, under the API's names.
type AccountSettings struct {
	RedirectHosts []string `json:"allowed_redirect_hosts"`
	TimeZone      string   `json:"time_zone"`
}

func settingsOf(account accounts.Account) AccountSettings {
	return AccountSettings{append([]string{}, account.RedirectHosts...), cmp.Or(account.TimeZone, "UTC")}
}

func updateAccount(tx *storage.Tx, asked change.Change) (accounts.Account, error) {
	account, err := accounts.ByID(tx, asked.Actor.AccountID)
	if err != nil {
		return account, err
	}
	var check fields.Check
	before := settingsOf(account)
	if err := asked.Expected.Check(before); err != nil {
		return account, err
	}
	settings := fields.Patch(&check, before, settingsOf(accounts.Account{}), asked.Fields)
	var ok bool
	if len(settings.RedirectHosts) > maxRedirectHosts {
		check.Fail("allowed_redirect_hosts", fmt.Sprintf("must hold at most %d hosts", maxRedirectHosts))
	} else if account.RedirectHosts, ok = fields.TidyList(settings.RedirectHosts, foldHost, redirectHostShape); !ok {
		check.Fail("allowed_redirect_hosts",
			"must be host names such as shop.example.com or *.example.com, with no scheme, port or path")
	}
	if err := check.Err(); err != nil {
		return account, err
	}
	account.TimeZone = strings.TrimSpace(settings.TimeZone)
	if _, err := fields.Zone("time_zone", account.TimeZone); err != nil {
		return account, err
	}
	if account.TimeZone == before.TimeZone && slices.Equal(account.RedirectHosts, before.RedirectHosts) {
		return account, nil
	}
	if err := accounts.SetTimeZone(tx, account.ID, account.TimeZone); err != nil {
		return account, err
	}
	if err := accounts.SetRedirectHosts(tx, account.ID, account.RedirectHosts); err != nil {
		return account, err
	}
	return account, change.Audit(tx, asked.Actor, "account.updated", account.Username, before, settingsOf(account))
}

// foldHost returns a host in lower-case ASCII, or "" if it is none.
func foldHost(listed string) string {
	name := strings.TrimPrefix(listed, "*.")
	if len(name) > 255 {
		return ""
	}
	ascii, err := idna.Lookup.ToASCII(strings.TrimSuffix(name, "."))
	if err != nil {
		return ""
	}
	return strings.TrimSuffix(listed, name) + ascii
}

func closeAccount(tx *storage.Tx, tables retention.Catalog, by change.Actor) error {
	account, err := accounts.ByID(tx, by.AccountID)
	if err == nil && account.IsTest() { // a live account's log goes with it
		err = change.Audit(tx, by.In(auth.TeamOf(account)), "test_environment.deleted", account.Username, nil, nil)
	}
	if err != nil {
		return refusal.IfMissing(err, "The account is deleted already.")
	}
	return closure.Begin(tx, tables, account.ID)
}
