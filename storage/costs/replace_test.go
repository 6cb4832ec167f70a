package costs_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tapline/storage"
	"tapline/storage/costs"
	"tapline/storage/money"
)

// upload takes costs such as "1-3 Spring 30 adgroup=A", in January 2027 and on meta.
func (f fixture) upload(scope costs.Scope, list string) {
	upload := costs.Upload{Scope: scope}
	for text := range strings.SplitSeq(list, "; ") {
		words := strings.Fields(text)
		days := strings.Split(words[0], "-")
		c := costs.Cost{Date: "2027-01-0" + days[0], LastDate: "2027-01-0" + days[len(days)-1]}
		c.Network, c.Campaign, c.Currency = "meta", words[1], "USD"
		c.Amount, _ = money.Parse(words[2])
		texts := map[string]*string{
			"network": &c.Network, "account": &c.AdAccount, "id": &c.CampaignID, "adgroup": &c.Adgroup, "app": &c.App,
			"group_id": &c.AdgroupID, "country": &c.Country,
		}
		for _, pair := range words[3:] {
			if name, value, _ := strings.Cut(pair, "="); name == "seen" {
				_, _ = fmt.Sscan(value, &c.Impressions)
			} else {
				*texts[name] = value
			}
		}
		if err := upload.Add(c); err != nil {
			f.t.Fatal(err)
		}
	}
	plan, _, err := upload.Plan(f.Read(), account)
	if err != nil {
		f.t.Fatal(err)
	}
	f.Write(func(tx *storage.Tx) error { return plan.Apply(tx, account) })
}

func TestWhatALaterUploadReplaces(t *testing.T) {
	const rows, campaigns, network = costs.SameRows, costs.SameCampaigns, costs.SameNetwork
	f := open(t)
	for name, c := range map[string]struct {
		earlier, later string
		scope          costs.Scope
		want           string
	}{
		"a repeat":                    {"1 A 5; 1 A 2", "1 A 5; 1 A 2", rows, "A 7"},
		"only the same days":          {"1 A 5; 2 A 7", "2 A 1; 3 A 2", campaigns, "A 8"},
		"not the days between":        {"2 A 5", "1 A 1; 3 A 2", campaigns, "A 8"},
		"a day without spend":         {"1 A 5; 2 A 7", "1 A 5; 2 B 1", campaigns, "A 5, B 1"},
		"a zero":                      {"1 A 5; 2 A 7", "2 A 0", rows, "A 5"},
		"a guess between":             {"1-3 A 30", "1 A 12; 3 A 18", campaigns, "A 30"},
		"part of a period":            {"1-3 A 30", "3 A 1", rows, "A 21"},
		"another letter case":         {"1 Spring 5", "1 SPRING 6", rows, "SPRING 6"},
		"not another network":         {"1 A 5 network=google", "1 A 6", network, "A 11"},
		"not another campaign":        {"1 A 5", "1 B 6", campaigns, "A 5, B 6"},
		"not another ad account":      {"1 A 5 account=1; 1 B 1 account=1", "1 A 6 account=2", network, "A 11, B 1"},
		"an ad account by its number": {"1 A 5 account=Acme", "1 A 6 account=act_12", campaigns, "A 6"},
		"not another app":             {"1 A 5 app=x", "1 A 6 app=y", campaigns, "A 11"},
		"not another id":              {"1 A 5 id=1", "1 A 6 id=2", campaigns, "A 11"},
		"the whole network":           {"1 A 5; 2 A 1; 3 A 2", "1-2 B 6", network, "A 2, B 6"},
		"ads by their campaign":       {"1 A 5 adgroup=x; 1 A 2 adgroup=y", "1 A 8", rows, "A 8"},
		"a campaign by its ads":       {"1 A 8", "1 A 5 adgroup=x; 1 A 2 adgroup=y", rows, "A 7"},
		"ads by countries":            {"1 A 5 adgroup=x", "1 A 2 country=DE; 1 A 4 country=FR", rows, "A 6"},
		"not the rows of other ads":   {"1 A 5 adgroup=x; 1 A 2 adgroup=y", "1 A 3 adgroup=y", rows, "A 8"},
		"a renamed ad by its id":      {"1 A 5 adgroup=x group_id=1; 1 A 2 adgroup=y group_id=2", "1 A 3 adgroup=y group_id=1", rows, "A 5"},
		"an ad by its name":           {"1 A 5 adgroup=x group_id=1; 1 A 2 adgroup=y", "1 A 3 adgroup=X country=DE", rows, "A 5"},
		"an export's renamed ad":      {"1 A 5 adgroup=x", "1 A 5 adgroup=y", campaigns, "A 5"},
		"a renamed campaign by id":    {"1 A 5 id=1", "1 B 6 id=1", rows, "B 6"},
		"one by its figures":          {"1 A 5 seen=900; 2 A 1 seen=80", "1 B 5 seen=900; 2 B 7 seen=950", campaigns, "B 12"},
		"not one of equal budget":     {"1 A 5 seen=900", "1 B 5 seen=901", campaigns, "A 5, B 5"},
	} {
		f.Exec(`DELETE FROM costs`)
		f.upload(rows, c.earlier)
		f.upload(c.scope, c.later)
		var got []string
		for _, sum := range f.sum("2027-01-01", "2027-01-31", costs.ByCampaign) {
			got = append(got, sum.Campaign+" "+sum.Amount.String())
		}
		if slices.Sort(got); strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
