package costs

import (
	"context"
	"encoding/json"
	"net/url"

	"tapline/node/costs/costfile"
	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/costs"
)

const maxMappings = 10_000

// NewMapping is the body that maps a campaign.
type NewMapping struct {
	Network      string `json:"network" openapi:"required" jsonschema:"The network of the costs."`
	CostCampaign string `json:"cost_campaign" openapi:"required" jsonschema:"The campaign's name or id in the costs, in any letter case."`
	Campaign     string `json:"campaign" openapi:"required" jsonschema:"The campaign to count them under, exactly as reports show it."`
}

// ComponentName names it in the OpenAPI document.
func (NewMapping) ComponentName() string { return "CostMappingChange" }

// readMapping also returns the mapping by hand that the sent one would replace, and how many the account has.
func readMapping(tx *storage.Tx, asked change.Change) (sent costs.Mapping, stored *costs.Mapping, count int, err error) {
	var check fields.Check
	typed := fields.Strict[NewMapping](&check, asked.Fields)
	sent = costs.Mapping{
		Network: networkNamed(typed.Network), CostCampaign: costfile.Name(typed.CostCampaign), Campaign: costfile.Name(typed.Campaign),
	}
	if sent.Network == "" {
		check.Fail("network", "is required")
	}
	if sent.CostCampaign == "" {
		check.Fail("cost_campaign", "is required")
	}
	if err := check.Err(); err != nil {
		return sent, nil, 0, err
	}
	all, err := costs.MappingsOf(tx, asked.Actor.AccountID)
	return sent, all.Mapper().ByHand(sent.Network, sent.CostCampaign), len(all), err
}

func setMapping(tx *storage.Tx, asked change.Change) (costs.Mapping, error) {
	sent, stored, count, err := readMapping(tx, asked)
	switch {
	case err != nil:
		return sent, err
	case sent.Campaign == "":
		return sent, refusal.InvalidField("campaign", "is required")
	case stored == nil && count >= maxMappings:
		return sent, refusal.LimitReached(maxMappings, "mappings")
	}
	var before any
	if stored != nil {
		before, sent.CostCampaign = *stored, stored.CostCampaign
	}
	if err := sent.Save(tx, asked.Actor.AccountID); err != nil {
		return sent, err
	}
	return sent, change.Audit(tx, asked.Actor, "costs.mapped", "", before, sent)
}

func unmap(tx *storage.Tx, asked change.Change) (struct{}, error) {
	_, stored, _, err := readMapping(tx, asked)
	if err != nil {
		return struct{}{}, err
	} else if stored == nil {
		return struct{}{}, refusal.NotFound("Nobody has mapped that campaign. To overrule an automatic match, map it to itself")
	}
	if err := stored.Delete(tx, asked.Actor.AccountID); err != nil {
		return struct{}{}, err
	}
	return struct{}{}, change.Audit(tx, asked.Actor, "costs.unmapped", "", *stored, nil)
}

// mappingChange takes a query's or a form's values.
func mappingChange(actor change.Actor, values url.Values) change.Change {
	asked := change.Change{Actor: actor, Fields: fields.Object{}}
	for _, name := range []string{"network", "cost_campaign", "campaign"} {
		asked.Fields[name], _ = json.Marshal(values.Get(name)) // a text always encodes
	}
	return asked
}

func (s *Service) removeMapping(ctx context.Context, actor change.Actor, values url.Values) error {
	_, err := s.unmap(ctx, mappingChange(actor, values))
	if err == nil {
		s.matchNow(ctx, actor.AccountID)
	}
	return err
}
