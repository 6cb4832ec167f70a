package ingest

import (
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/links"
	"tapline/storage/privacy"
	"tapline/storage/webhooks"
)

func settleReferrals(tx *storage.Tx, accountID int64, installIDs ...storage.Text) error {
	for _, id := range slices.Compact(installIDs) {
		install, err := storage.Optional(installs.ByID(tx, accountID, string(id)))
		if install != nil {
			err = settleReferral(tx, install)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// settleReferral is the one place where referrals are stored. It gives an
// install the referral that the stored rows call for, which can be none.
func settleReferral(tx *storage.Tx, install *installs.Install) error {
	stored, err := activity.ReferralOfInstall(tx, install.AccountID, install.ID)
	if err != nil {
		return err
	}
	wanted, err := referralOf(tx, install)
	if err != nil {
		return err
	}
	if err := activity.ReplaceReferral(tx, stored, wanted); err != nil {
		return err
	}
	if err := webhooks.QueueReferral(tx, stored, wanted); err != nil {
		return err
	}
	return followReferral(tx, stored, wanted)
}

func referralOf(q storage.Querier, install *installs.Install) (*activity.Referral, error) {
	if !install.Matched || install.MatchedLinkSeq == nil {
		return nil, nil
	}
	// Most installs have no signup yet, and this is the cheapest thing to rule out.
	if anyone, err := activity.FirstSignup(q, install.AccountID, install.ID, ""); anyone == nil {
		return nil, err
	}
	link, err := storage.Optional(links.BySeq(q, *install.MatchedLinkSeq))
	if link == nil {
		return nil, err
	}
	referrer, err := referrerOf(q, install, link)
	if referrer == "" {
		return nil, err
	}
	referee, err := activity.FirstSignup(q, install.AccountID, install.ID, referrer)
	if referee == nil {
		return nil, err
	}
	referral := &activity.Referral{
		AccountID: install.AccountID, CreatedAt: referee.CreatedAt,
		InstallID: install.ID, ReferrerID: referrer, RefereeID: referee.ID,
		LinkSeq: link.Seq, LinkSlug: link.Slug, MatchSource: install.MatchSource,
		MatchConfidence: install.MatchConfidence,
	}
	return referral, judgeReferral(q, referral, install, link)
}

// A referral link whose customer was erased credits nobody, whatever its tap says.
func referrerOf(q storage.Querier, install *installs.Install, link *links.Link) (storage.Text, error) {
	if link.ReferrerCustomerID != "" || strings.HasPrefix(link.Slug, "r-") {
		return link.ReferrerCustomerID, nil
	}
	click, err := storage.Optional(clicks.ByID(q, install.AccountID, string(install.MatchedClickID)))
	if click == nil {
		return "", err
	}
	// An erasure that is still going may not have reached this tap.
	referrer := storage.Text(click.LinkParams.Referrer)
	if gone, err := privacy.ReferrerGone(q, install.AccountID, referrer, click.ClickedAt); err != nil || gone {
		return "", err
	}
	return referrer, nil
}

// judgeReferral sets a referral's flags and status.
func judgeReferral(q storage.Querier, referral *activity.Referral, install *installs.Install, link *links.Link) error {
	devices, err := activity.ReferrerDevices(q, referral)
	if err != nil {
		return err
	}
	var hits []string
	if place := slices.Index(devices, install.DeviceID); place >= 0 {
		hits, devices = append(hits, activity.SameDevice), slices.Delete(devices, place, place+1)
	}
	// A mobile carrier puts strangers behind one address.
	if !strings.EqualFold(string(install.ConnectivityType), "cellular") {
		if shared, err := activity.UsedNetwork(q, referral, devices, install.IPHash); err != nil {
			return err
		} else if shared {
			hits = append(hits, activity.SameNetwork)
		}
	}
	app, err := links.AppByIDOrOldest(q, install.AccountID, link.AppID)
	referral.Status, referral.FraudFlags = activity.ReferralConverted, slices.Concat(install.FraudFlags, hits)
	for _, rule := range hits {
		if app != nil && slices.Contains(app.FraudBlockRules, rule) {
			referral.Status, referral.BlockedBy = activity.ReferralRejected, append(referral.BlockedBy, rule)
		}
	}
	return err
}
