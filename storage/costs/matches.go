package costs

import (
	"cmp"
	"slices"
	"strings"

	"tapline/storage"
)

// FirstDate returns the date of an account's oldest cost, or "".
func FirstDate(q storage.Querier, accountID int64) (string, error) {
	return storage.One[string](q, `SELECT coalesce(min(first_date), '') FROM costs WHERE user_id = ?`, accountID)
}

// Rematch returns the automatic mappings that an account lacks, and those that it should lose.
// reported is the campaigns that its reports show, the largest first.
func Rematch(q storage.Querier, accountID int64, reported []string) (lacking, outdated Mappings, err error) {
	stored, err := MappingsOf(q, accountID)
	if err != nil {
		return nil, nil, err
	}
	// A campaign that was renamed goes by its id once, under its newest name.
	campaigns, err := storage.All[campaign](q, `SELECT network, campaign, campaign_id FROM costs WHERE user_id = ?
		GROUP BY network, campaign, campaign_id ORDER BY max(first_date) DESC, 1, 2, 3`, accountID)
	mapper, matcher := stored.Mapper(), newMatcher(reported)
	wanted := map[mappingKey]string{}
	for _, c := range campaigns {
		key, found := mappingKey{c.Network, cmp.Or(c.CampaignID, c.Campaign), true}, matcher.find(c)
		if _, isTaken := wanted[key]; isTaken || found == "" || mapper.ByHand(key.network, key.text) != nil {
			continue
		}
		if found == unmapped(c.Network, c.Campaign, c.CampaignID) && c.CampaignID == "" {
			continue
		}
		if wanted[key] = found; mapper[key] == nil || mapper[key].Campaign != found {
			lacking = append(lacking, Mapping{key.network, key.text, found, true})
		}
	}
	outdated = slices.DeleteFunc(slices.Clone(stored), func(m Mapping) bool {
		return !m.IsAutomatic || wanted[mappingKey{m.Network, m.CostCampaign, true}] != ""
	})
	return lacking, outdated, err
}

// matcher has the place of each reported campaign, counting from 1, by three ever looser spellings.
type matcher struct {
	reported              []string
	exact, folded, joined map[string]int
}

// A name that has been through a URL often has one of these for a space.
var wordJoiners = strings.NewReplacer("_", " ", "-", " ", "+", " ", "%20", " ")

func newMatcher(reported []string) matcher {
	m := matcher{reported, map[string]int{}, map[string]int{}, map[string]int{}}
	for i, name := range slices.Backward(reported) {
		m.exact[name], m.folded[NameKey(name)], m.joined[NameKey(wordJoiners.Replace(name))] = i+1, i+1, i+1
	}
	delete(m.joined, "")
	return m
}

func (m matcher) find(c campaign) string {
	byName, byID := m.exact[c.Campaign], m.exact[c.CampaignID]
	place := cmp.Or(min(byName, byID), byName, byID, m.folded[NameKey(c.Campaign)], m.joined[NameKey(wordJoiners.Replace(c.Campaign))])
	if place == 0 {
		return ""
	}
	return m.reported[place-1]
}
