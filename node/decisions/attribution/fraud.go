package attribution

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"tapline/node/decisions/routing"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// The periods in which an address's installs and clicks are counted. No rule needs a count above CountLimit.
const (
	VelocityPeriod = 24 * time.Hour
	StormPeriod    = time.Hour
	CountLimit     = stormClicks + 1
)

const (
	fastestInstall   = 10 * time.Second
	injectionSlack   = 5 * time.Second
	oldestReferrer   = 30 * 24 * time.Hour
	stormClicks      = 100
	velocityInstalls = 5
	velocityCellular = 25
)

// checkFraud runs the rules that have something to look at, in the order of creditRules.
func (f *Facts) checkFraud(c Choice, clicksNearby int64) (checks []installs.FraudCheck) {
	check := func(rule string, hit bool, value *int64) {
		checks = append(checks, installs.FraudCheck{Rule: rule, Hit: hit, Value: value})
	}
	install, method := &f.Install, c.verdict.Details.Method
	tapped := f.tapTime(c)
	age := install.CreatedAt.Sub(tapped)

	check(Emulator, isEmulator(install), nil)
	if tapped != 0 {
		check(ImpossibleSpeed, age < fastestInstall, seconds(age))
	}
	if began := timeOf(install.InstallBeginServerTS); tapped != 0 && began != 0 {
		check(ClickInjection, tapped.Sub(began) > injectionSlack, seconds(tapped.Sub(began)))
	}
	if hasTaggedPlayReferrer(install) && install.InstallerPackage != "" && !isTrue(install.GooglePlayInstant) {
		check(InstallerMismatch, !install.IsFromPlay(), nil)
	}
	if result := f.compareCertificate(); result != installs.Missing {
		check(SigningCertMismatch, result == installs.Differ, nil)
	}
	if len(install.IPHash) > 0 {
		limit := int64(velocityInstalls)
		if isCellular(install) {
			limit = velocityCellular
		}
		check(InstallVelocityIP, f.OtherInstalls >= limit, &f.OtherInstalls)
	}
	if c.Held == nil {
		return checks
	}
	if !routing.IsPrivateRelay(c.Held.DeviceType, c.Held.Browser, c.Held.ASN) { // whose address a whole region shares
		check(ClickStormIP, clicksNearby > stormClicks, &clicksNearby)
	}
	if method != ByFingerprint {
		check(StaleReferrer, tapped != 0 && age > oldestReferrer, nil)
		check(UnverifiedClick, c.signal.isUnverified(), nil)
	}
	return checks
}

// tapTime prefers the clock of a store or of Meta. It is zero if no click is
// held, or if nothing says when that happened.
func (f *Facts) tapTime(c Choice) storage.Time {
	if c.Held == nil {
		return 0
	}
	own := c.Held.ClickedAt
	if c.Synthesized != nil && c.signal.Click == c.Held && c.signal.isUnverified() && own == f.Now {
		own = 0
	}
	switch c.verdict.Details.Method {
	case ByReferrer:
		return cmp.Or(timeOf(f.Install.ReferrerClickServerTS), own)
	case ByMeta:
		return cmp.Or(timeOf(f.Install.MetaReferrerTS), own)
	}
	return own
}

func hasTaggedPlayReferrer(install *installs.Install) bool {
	return cmp.Or(install.ReferrerStore, playStore) == playStore && readTags("", string(install.InstallReferrer)).ClickID != ""
}

func (f *Facts) compareCertificate() installs.Comparison {
	own := f.OwnApp()
	var build struct {
		Signature string `json:"build_signature"`
	}
	if f.TestAccount || own == nil || installs.PlatformOf(f.Install.OS) != clicks.Android ||
		own.AndroidPackage == "" || f.Install.PackageName != own.AndroidPackage ||
		json.Unmarshal([]byte(f.Install.Metadata), &build) != nil {
		return installs.Missing
	}
	bare := strings.NewReplacer(":", "", " ", "").Replace
	isListed := slices.ContainsFunc(own.AndroidFingerprints, func(listed string) bool {
		return strings.EqualFold(bare(listed), bare(build.Signature))
	})
	return comparison(build.Signature != "" && len(own.AndroidFingerprints) > 0, isListed)
}

func isCellular(install *installs.Install) bool {
	return strings.EqualFold(string(install.ConnectivityType), "cellular")
}

func isTrue(value *bool) bool { return value != nil && *value }

func seconds(d time.Duration) *int64 { return new(int64(d.Seconds())) }
