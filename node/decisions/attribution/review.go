package attribution

import (
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// Review is what the fingerprint makes of one tap from the install's address.
type Review struct {
	installs.Candidate
	Excluded    string // a key of Ranking.Excluded, or "" for a candidate
	WindowHours int
}

// Review judges a tap as the pool and the fingerprint do, and in their order.
// Taken says that another install held it first.
func (f *Facts) Review(tap *clicks.Linked, taken bool) Review {
	r := Review{Candidate: deviceOf(&f.Install).compare(tap)}
	r.WindowHours = f.window(r.Candidate)
	switch family, own := installs.PlatformOf(f.Install.OS), f.OwnApp(); {
	case installs.PlatformOf(tap.DeviceType) == "" || family != "" && tap.DeviceType != family:
		r.Excluded = "other_platform"
	case tap.Source != clicks.Web:
		r.Excluded = "opened_app"
	case taken:
		r.Excluded = "taken"
	case own != nil && tap.LinkAppID != "" && string(tap.LinkAppID) != own.ID:
		r.Excluded = "other_app"
	default:
		r.Excluded = f.exclusion(r.Candidate)
	}
	return r
}

// exclusion is why a tap of the pool is no candidate, or "".
func (f *Facts) exclusion(c installs.Candidate) string {
	switch {
	case c.Signals[modelTrait].Result == installs.Differ:
		return "other_model"
	case f.Install.CreatedAt.Sub(c.ClickedAt) > hours(f.window(c)):
		return "past_window"
	}
	return ""
}
