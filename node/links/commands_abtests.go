package links

import (
	"encoding/json"
	"slices"

	"tapline/node/decisions/abtest"
	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/reports"
	"tapline/storage"
	"tapline/storage/links"
)

var (
	errNoTest      = refusal.NotFound("This link has no A/B test")
	errTestChanged = refusal.Conflict(
		"The link's rules or destinations have changed since this result was read, so nothing was done.")
)

// ABTestEnding names the arm that stays.
type ABTestEnding struct {
	Arm     storage.Text `json:"arm"`
	Version storage.Text `json:"version"`
}

// endTest needs both fields of an ABTestEnding.
func endTest(tx *storage.Tx, asked change.Change) (links.Link, error) {
	var check fields.Check
	ending := fields.Strict[ABTestEnding](&check, asked.Fields)
	stored, err := findLink(tx, links.Permanent, asked.Actor.AccountID, asked.Key, false)
	if err != nil {
		return stored, missingLink(links.Permanent, err)
	}
	design, found := abtest.DesignOf(&stored.Settings)
	if !found || string(ending.Version) != reports.TestVersion(stored) {
		return stored, errTestChanged
	}
	i := slices.IndexFunc(design.Arms, func(arm abtest.Arm) bool { return reports.ArmName(arm) == string(ending.Arm) })
	if i < 0 {
		return stored, refusal.InvalidField("arm", "must be the name of one of the test's arms")
	} else if design.Unfair != "" {
		return stored, refusal.Conflict("These arms are for different visitors, so none can replace the others. Change the rules instead.")
	}
	rules, err := json.Marshal(abtest.Ended(&stored.Settings, design.Arms[i]))
	if err != nil {
		return stored, err
	}
	link, err := saveLink(tx, asked.Actor, stored, fields.Object{"routing_rules": rules})
	if err != nil {
		return link, err
	}
	return link, auditLink(tx, asked.Actor, "test_ended", link, nil, map[string]any{"arm": ending.Arm})
}
