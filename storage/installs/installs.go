// Package installs holds first launches, their verdicts, and the names that
// their devices are sold under.
package installs

import "tapline/storage"

// Install is one row.
type Install struct {
	Seq         int64        `db:"seq"`
	ID          string       `db:"id"`
	AccountID   int64        `db:"user_id"`
	CreatedAt   storage.Time `db:"created_at"`
	UpdatedAt   storage.Time `db:"updated_at"`
	IsReinstall bool         `db:"is_reinstall"`
	ClaimedAt   storage.Time `db:"claimed_at"`
	ClaimSource storage.Text `db:"claim_source"`
	// AdCampaignSeq names the AdCampaign that has the credit. It is nil while a link has it.
	AdCampaignSeq *int64 `db:"ad_campaign_seq"`
	// AdClicks is as a tap's, from a store's referrer that no link of ours sent.
	AdClicks storage.Text `db:"ad_clicks"`

	IPHash        []byte       `db:"ip_hash"`
	IPRaw         storage.Text `db:"ip_raw"`
	ASN           *int64       `db:"asn"`
	Country       storage.Text `db:"country"`
	OSMajor       *int64       `db:"os_major"`
	OSMinor       *int64       `db:"os_minor"`
	Lang          storage.Text `db:"lang"`
	CPUFamily     storage.Text `db:"cpu_family"`
	ClipboardSlug storage.Text `db:"clipboard_slug"`
	SDKName       storage.Text `db:"sdk_name"`
	SDKVersion    storage.Text `db:"sdk_version"`

	Launch
	Verdict
	SearchAds
}

// Verdict is where an install came from. Only Matched means credit: an install
// that a fraud rule blocked keeps its click, link, source and confidence.
type Verdict struct {
	Matched         bool         `db:"matched"`
	MatchedClickID  storage.Text `db:"matched_click_id"`
	MatchedLinkSeq  *int64       `db:"matched_link_seq"`
	MatchedSlug     storage.Text `db:"matched_slug"`
	MatchSource     storage.Text `db:"match_source"`
	ReferrerSource  storage.Text `db:"referrer_source"`
	MatchConfidence storage.Text `db:"match_confidence"`
	MatchScore      *int64       `db:"match_score"`
	CandidateCount  *int64       `db:"candidate_count"`
	CollapsedFrom   *int64       `db:"collapsed_from"`
	RoutingClickID  storage.Text `db:"routing_click_id"` // what the app should open, when nothing is credited
	AwaitedClickID  storage.Text `db:"awaited_click_id"`
	ShadowClickID   storage.Text `db:"fp_shadow_click_id"`
	ShadowAgrees    *bool        `db:"fp_shadow_agree"`
	FraudFlags      []string     `db:"fraud_flags,json"`
	BlockedBy       []string     `db:"blocked_by,json"`
	AppID           storage.Text `db:"app_id"`
	Details         Details      `db:"match_details,json"`
}

// Add stores an install, and gives it its id.
func Add(tx *storage.Tx, install Install) (Install, error) {
	install.ID = storage.NewID()
	var err error
	install.Seq, err = storage.Insert(tx, "app_installs", install)
	return install, err
}

// Save writes what differs between an install as it was read and as it should be.
func Save(tx *storage.Tx, stored, changed Install) error {
	return storage.Save(tx, "app_installs", stored, changed)
}

// AddWithID stores an install that got its id at another service.
func AddWithID(tx *storage.Tx, install Install) error {
	_, err := storage.Insert(tx, "app_installs", install)
	return err
}
