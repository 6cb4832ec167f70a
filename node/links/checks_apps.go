package links

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tapline/node/decisions/associations"
	"tapline/node/decisions/attribution"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/links"
)

const maxFingerprints = 50

var (
	// Apple allows hyphens, and a digit at the start of a later part.
	bundleShape      = regexp.MustCompile(`^[A-Za-z][\w-]*(\.[A-Za-z0-9][\w-]*)+$`)
	packageShape     = regexp.MustCompile(`^[A-Za-z]\w*(\.[A-Za-z]\w*)+$`)
	teamShape        = regexp.MustCompile(`^[A-Z0-9]{10}$`)
	fingerprintShape = regexp.MustCompile(`^[0-9A-F]{2}(:[0-9A-F]{2}){31}$`)
	schemeShape      = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*$`)
	partnerShape     = regexp.MustCompile(`^[\w.-]{1,100}$`)
	browserSchemes   = strings.Fields("http https ws wss javascript vbscript file data blob about intent")
)

type olderFraudSwitch struct {
	On *bool `json:"strict_fraud_mode" jsonschema:"The older switch for fraud_block_rules, which overrules it."`
}

func patchApp(current links.AppSettings, body fields.Object) (links.AppSettings, error) {
	var check fields.Check
	s := fields.Patch(&check, current, links.AppDefaults(), body)
	s.Name = string(check.Name(s.Name, current.Name))
	checkIdentifiers(&check, &s)
	checkStores(&check, &s)
	check.WebPage("fallback_url", &s.FallbackURL)
	checkPreview(&check, &s.OGTitle, &s.OGDescription, &s.OGImageURL)
	checkWindow(&check, "low_entropy_window_hours", s.LowEntropyHours)
	checkWindow(&check, "deterministic_window_hours", s.DeterministicHours)
	checkWindow(&check, "reengagement_window_hours", s.ReengagementHours)
	if strict := fields.Strict[olderFraudSwitch](&check, body).On; strict != nil && !body.Has("fraud_block_rules") {
		s.FraudBlockRules = attribution.WithStrictMode(s.FraudBlockRules, *strict)
	}
	if err := attribution.CheckBlockRules(s.FraudBlockRules); err != nil {
		check.Fail("fraud_block_rules", err.Error())
	}
	s.FraudBlockRules = fields.Distinct(s.FraudBlockRules)
	return s, check.Err()
}

func checkIdentifiers(check *fields.Check, s *links.AppSettings) {
	check.Pattern("ios_bundle_id", &s.IOSBundleID, bundleShape, "a bundle id such as com.example.app")
	check.Pattern("android_package", &s.AndroidPackage, packageShape, "a package name such as com.example.app")
	check.Pattern("ios_team_id", &s.IOSTeamID, teamShape, "10 capital letters and digits")
	check.Pattern("mmp_pid", &s.MMPPartnerID, partnerShape, "1 to 100 letters, digits and ._-")
	check.Line("fb_app_id", &s.FacebookAppID, 64)
	checkScheme(check, "ios_app_scheme", &s.IOSScheme)
	checkScheme(check, "android_app_scheme", &s.AndroidScheme)
	var ok bool
	if s.AndroidFingerprints, ok = fields.TidyList(s.AndroidFingerprints, strings.ToUpper, fingerprintShape); !ok {
		check.Fail("android_sha256_fingerprints", "must each be 32 hex pairs with colons between")
	} else if len(s.AndroidFingerprints) > maxFingerprints {
		check.Fail("android_sha256_fingerprints", fmt.Sprintf("must hold at most %d fingerprints", maxFingerprints))
	}
}

func checkScheme(check *fields.Check, field string, scheme *storage.Text) {
	*scheme = storage.Text(strings.TrimSuffix(strings.TrimSpace(string(*scheme)), "://"))
	check.Pattern(field, scheme, schemeShape, "a URL scheme such as myapp")
	if slices.Contains(browserSchemes, strings.ToLower(string(*scheme))) {
		check.Fail(field, "must be the app's own scheme")
	}
}

func checkStores(check *fields.Check, s *links.AppSettings) {
	store := func(field string, value *storage.Text, allowed ...string) {
		host := check.WebPage(field, value)
		within := func(a string) bool { return host == a || strings.HasSuffix(host, "."+a) }
		if host != "" && !slices.ContainsFunc(allowed, within) {
			check.Fail(field, "must be on "+strings.Join(allowed, " or "))
		}
	}
	store("ios_store_url", &s.IOSStoreURL, "apps.apple.com")
	store("android_store_url", &s.AndroidStoreURL, "play.google.com")
	store("huawei_store_url", &s.HuaweiStoreURL,
		"appgallery.huawei.com", "appgallery.cloud.huawei.com", "url.cloud.huawei.com")
	store("samsung_store_url", &s.SamsungStoreURL, "galaxystore.samsung.com", "apps.samsung.com", "galaxy.store")
	store("xiaomi_store_url", &s.XiaomiStoreURL, "app.mi.com")
	check.WebPage("vivo_store_url", &s.VivoStoreURL)
}

func checkPreview(check *fields.Check, title, description, image *storage.Text) {
	check.Text("og_title", title, 150)
	check.Text("og_description", description, 150)
	check.WebPage("og_image_url", image)
}

func checkWindow(check *fields.Check, field string, hours *int) {
	if hours != nil && (*hours < 1 || *hours > 720) {
		check.Fail(field, "must be from 1 to 720")
	}
}

// checkRoomForApp keeps an account's apps within its association files. What an
// account stored before it had limits can still be changed, but cannot grow.
func checkRoomForApp(q storage.Querier, stored links.App, changed links.AppSettings) error {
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
