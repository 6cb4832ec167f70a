package costs

import (
	"slices"
	"strings"
	"time"

	"tapline/node/costs/costfile"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/costs"
	"tapline/storage/links"
	"tapline/storage/money"
)

// Options are those of an upload, under the API's names.
type Options struct {
	costfile.Options
	Replace string `json:"replace"`
	DryRun  bool   `json:"dry_run"`
}

// The values of Options.Replace.
var (
	scopeNames = []string{"rows", "campaigns", "network"}
	scopes     = []costs.Scope{costs.SameRows, costs.SameCampaigns, costs.SameNetwork}
)

func (o *Options) scope(usual costs.Scope) costs.Scope {
	if i := slices.Index(scopeNames, o.Replace); i >= 0 {
		return scopes[i]
	}
	return usual
}

// tidy checks what people typed, and gives the app by its id.
func (o *Options) tidy(apps appFinder, now storage.Time) (err error) {
	o.Network, o.Campaign, o.AdAccount = networkNamed(o.Network), costfile.Name(o.Campaign), costfile.Name(o.AdAccount)
	if o.Currency, err = checkCurrency("currency", o.Currency); err != nil {
		return err
	}
	if o.App, err = apps.check("app", o.App); err != nil {
		return err
	}
	switch {
	case o.Replace != "" && !slices.Contains(scopeNames, o.Replace):
		return refusal.InvalidField("replace", "must be rows, campaigns or network")
	case o.From == "" && o.To == "":
		return nil
	}
	return checkPeriod("from", o.From, "to", o.To, now)
}

func networkNamed(text string) string { return costs.Network(costfile.Name(text)) }

func checkCurrency(field, code string) (string, error) {
	if code = strings.ToUpper(strings.TrimSpace(code)); code != "" && !money.IsCurrency(code) {
		return "", refusal.InvalidField(field, "must be the ISO 4217 code of a currency, such as EUR or USD")
	}
	return code, nil
}

func checkDate(field, date string) error {
	if _, err := time.Parse(time.DateOnly, date); err != nil {
		return refusal.InvalidField(field, "must be a date such as 2027-01-15")
	}
	return nil
}

func checkPeriod(firstField, first, lastField, last string, now storage.Time) error {
	if err := checkDate(firstField, first); err != nil {
		return err
	} else if err := checkDate(lastField, last); err != nil {
		return err
	} else if err := costfile.CheckPeriod(first, first, now); err != nil {
		return refusal.InvalidField(firstField, "%v", err)
	} else if last < first {
		return refusal.InvalidFields(lastField, "must not be before %s", firstField)
	} else if err := costfile.CheckPeriod(first, last, now); err != nil {
		return refusal.InvalidField(lastField, "%v", err)
	}
	return nil
}

// appFinder has an account's apps by their id, name, bundle id, package name and id in the App Store.
type appFinder map[string]string

func findApps(q storage.Querier, accountID int64) (appFinder, error) {
	apps, err := links.Apps(q, accountID)
	finder := appFinder{}
	for _, app := range slices.Backward(apps) { // the oldest keeps a name that several have
		_, storeID, _ := strings.Cut(string(app.IOSStoreURL), "/id")
		storeID, _, _ = strings.Cut(storeID, "?")
		for _, text := range []string{app.Name, storeID, string(app.IOSBundleID), string(app.AndroidPackage), app.ID} {
			finder[costs.NameKey(text)] = app.ID
		}
	}
	delete(finder, "")
	return finder, err
}

func (f appFinder) id(text string) string { return f[costs.NameKey(text)] }

func (f appFinder) check(field, text string) (string, error) {
	if text != "" && f.id(text) == "" {
		return "", refusal.InvalidField(field, "must be the id, name, bundle id or package name of one of the account's apps")
	}
	return f.id(text), nil
}
