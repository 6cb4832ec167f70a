package costs

import (
	"cmp"

	"tapline/storage"
	"tapline/storage/clicks"
)

// Mapping has a campaign's costs count under a campaign of the reports.
type Mapping struct {
	Network      string `db:"network" json:"network" jsonschema:"The network of the costs."`
	CostCampaign string `db:"cost_campaign" json:"cost_campaign" jsonschema:"The campaign's name or id, as the costs have it."`
	Campaign     string `db:"campaign" json:"campaign" jsonschema:"The campaign that they count under, as reports show it."`
	IsAutomatic  bool   `db:"is_automatic" json:"automatic" jsonschema:"Tapline found it by the id, or by another spelling of the name."`
}

// ComponentName implements openapi's naming of a schema.
func (Mapping) ComponentName() string { return "CostMapping" }

// Mappings are those of one account.
type Mappings []Mapping

// MappingsOf returns an account's, by network and name. One that an erasure has emptied maps nothing.
func MappingsOf(q storage.Querier, accountID int64) (Mappings, error) {
	return storage.All[Mapping](q, `SELECT network, cost_campaign, campaign, is_automatic FROM cost_mappings
		WHERE user_id = ? AND cost_campaign != '' AND campaign != '' ORDER BY network, cost_campaign`, accountID)
}

// Save stores a mapping in place of the one for the same text. An automatic one never replaces a person's.
func (m Mapping) Save(tx *storage.Tx, accountID int64) error {
	const same = ` FROM cost_mappings WHERE user_id = ?1 AND network = ?2 AND cost_campaign = ?3`
	if _, err := tx.Exec(`DELETE`+same+` AND (is_automatic OR NOT ?4)`, accountID, m.Network, m.CostCampaign, m.IsAutomatic); err != nil {
		return err
	}
	_, err := tx.Exec(`INSERT INTO cost_mappings (user_id, network, cost_campaign, campaign, is_automatic)
		SELECT ?1, ?2, ?3, ?4, ?5 WHERE NOT EXISTS (SELECT 1`+same+`)`, accountID, m.Network, m.CostCampaign, m.Campaign, m.IsAutomatic)
	return err
}

// Delete removes a mapping, unless one of the other kind has taken its place.
func (m Mapping) Delete(tx *storage.Tx, accountID int64) error {
	_, err := tx.Exec(`DELETE FROM cost_mappings WHERE user_id = ? AND network = ? AND cost_campaign = ? AND is_automatic = ?`,
		accountID, m.Network, m.CostCampaign, m.IsAutomatic)
	return err
}

// Mapper has a person's mappings by the NameKey, and the automatic ones by the very text.
type Mapper map[mappingKey]*Mapping

type mappingKey struct {
	network, text string
	isAutomatic   bool
}

// Mapper indexes the mappings.
func (list Mappings) Mapper() Mapper {
	all := Mapper{}
	for i, m := range list {
		key := mappingKey{m.Network, m.CostCampaign, m.IsAutomatic}
		if !m.IsAutomatic {
			key.text = NameKey(key.text)
		}
		all[key] = &list[i]
	}
	return all
}

// ByHand returns the mapping that a person has made for a name or an id, or nil.
func (all Mapper) ByHand(network, text string) *Mapping {
	return all[mappingKey{network, NameKey(text), false}]
}

// CampaignOf returns the campaign that costs count under, and the mapping that says so, if one does.
func (all Mapper) CampaignOf(network, name, id string) (string, *Mapping) {
	if m := cmp.Or(all.ByHand(network, id), all.ByHand(network, name), all[mappingKey{network, cmp.Or(id, name), true}]); m != nil {
		return m.Campaign, m
	}
	return unmapped(network, name, id), nil
}

func unmapped(network, name, id string) string {
	if network == string(clicks.AppleSearchAds) { // Apple tells an install only the id
		return cmp.Or(id, name)
	}
	return name
}
