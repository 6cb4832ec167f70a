package links

import (
	"fmt"

	"tapline/node/decisions/associations"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/links"
)

// checkRoom keeps an account's apps within its association files. What an
// account stored before it had limits can still be changed, but cannot grow.
func checkRoom(q storage.Querier, stored links.App, changed links.AppSettings) error {
	var check fields.Check
	identifier := func(field string, was, is storage.Text) {
		if is != was && len(is) > associations.MaxIdentifier {
			check.Fail(field, fmt.Sprintf("must be at most %d characters", associations.MaxIdentifier))
		}
	}
	identifier("ios_bundle_id", stored.IOSBundleID, changed.IOSBundleID)
	identifier("android_package", stored.AndroidPackage, changed.AndroidPackage)
	if err := check.Err(); err != nil {
		return err
	}
	used, err := links.UsageOfApps(q, stored.AccountID)
	switch added := len(changed.AndroidFingerprints) - len(stored.AndroidFingerprints); {
	case err != nil:
		return err
	case stored.ID == "" && used.Apps >= associations.MaxApps:
		return refusal.LimitReached(associations.MaxApps, "apps")
	case added > 0 && used.Fingerprints+added > associations.MaxFingerprints:
		return refusal.LimitReached(associations.MaxFingerprints, "signing fingerprints, over all its apps")
	}
	return nil
}
