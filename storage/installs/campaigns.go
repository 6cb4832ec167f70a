package installs

import (
	"tapline/storage"
	"tapline/storage/links"
	"tapline/storage/retention"
)

// AdCampaign is what brought an install that came through no link of ours.
type AdCampaign struct {
	Network  storage.Text `db:"network" json:"network"`
	Campaign storage.Text `db:"campaign" json:"campaign"`
	Adgroup  storage.Text `db:"adgroup" json:"adgroup"`
	Creative storage.Text `db:"creative" json:"creative"`
	links.UTM
}

type campaignRow struct {
	Seq       int64        `db:"seq"`
	AccountID int64        `db:"user_id"`
	UsedAt    storage.Time `db:"used_at"`
	AdCampaign
}

// IsEarned reports whether a link or an ad campaign has the credit for the install.
func (i *Install) IsEarned() bool { return i.Matched || i.AdCampaignSeq != nil }

// InternCampaign returns the seq of the account's row for a campaign, and adds one if need be. The zero campaign has none.
func InternCampaign(tx *storage.Tx, accountID int64, c AdCampaign) (*int64, error) {
	if c == (AdCampaign{}) {
		return nil, nil
	}
	stored, err := storage.Optional(storage.One[campaignRow](tx, `SELECT * FROM ad_campaigns INDEXED BY ad_campaigns_by_values
		WHERE user_id = ? AND network IS ? AND campaign IS ? AND adgroup IS ? AND creative IS ? AND utm_source IS ?
		AND utm_medium IS ? AND utm_campaign IS ? AND utm_term IS ? AND utm_content IS ? ORDER BY seq LIMIT 1`,
		accountID, c.Network, c.Campaign, c.Adgroup, c.Creative, c.UTMSource, c.UTMMedium, c.UTMCampaign, c.UTMTerm, c.UTMContent))
	if err != nil {
		return nil, err
	}
	if stored == nil {
		seq, err := storage.Insert(tx, "ad_campaigns", campaignRow{AccountID: accountID, UsedAt: tx.Now(), AdCampaign: c})
		return &seq, err
	}
	if tx.Now().Sub(stored.UsedAt) > retention.Day {
		_, err = tx.Exec(`UPDATE ad_campaigns SET used_at = ? WHERE seq = ?`, tx.Now(), stored.Seq)
	}
	return &stored.Seq, err
}

// CampaignBySeq returns the campaign that an install or an event names, or nil.
func CampaignBySeq(q storage.Querier, seq *int64) (*AdCampaign, error) {
	if seq == nil {
		return nil, nil
	}
	row, err := storage.Optional(storage.One[campaignRow](q, `SELECT * FROM ad_campaigns WHERE seq = ?`, *seq))
	if row == nil {
		return nil, err
	}
	return &row.AdCampaign, nil
}
