package crowd

// Variant is a named change to the typical crowd.
type Variant struct {
	Name   string
	Change func(*Assumptions)
	Pace   Pace
}

// Variants differ enough that a matcher which is tuned to one does badly on another.
var Variants = []Variant{
	{Name: "typical"},
	{Name: "organic", Change: func(a *Assumptions) { a.Organic = 0.85 }},
	{Name: "viral", Change: func(a *Assumptions) { a.LinkSkew, a.Burst, a.PassedOn = 3, 0.8, 0.4 }},
	{Name: "carriers", Change: func(a *Assumptions) {
		a.Places = Weights[Network]{{Home, 25}, {OwnCarrier, 5}, {SharedCarrier, 65}, {Office, 5}}
	}},
	{Name: "small", Change: func(a *Assumptions) { a.Installs, a.Links = 150, 8 }},
	{Name: "languages", Change: func(a *Assumptions) { a.Locales = manyLanguages }},
	{Name: "slow", Change: func(a *Assumptions) { a.Delays = Weights[Delay]{{atOnce, 30}, {soon, 35}, {muchLate, 35}} }},
	{Name: "browsing", Change: func(a *Assumptions) { a.Installs, a.Conversion = a.Installs/2, 0.05 }},
	{Name: "hurried", Pace: Hurried},
	{Name: "by-address", Pace: ByAddress},
}

// Assumptions are the typical ones with the variant's change.
func (v Variant) Assumptions() Assumptions {
	a := Typical()
	if v.Change != nil {
		v.Change(&a)
	}
	return a
}

// Setup is how the node and its app are set.
type Setup struct {
	Name    string
	ASNFile bool
	// AppSetting is the app's switch that is turned on, if any.
	AppSetting string
}

// The setups that are measured.
var (
	WithASN      = Setup{Name: "asn", ASNFile: true}
	WithoutASN   = Setup{Name: "no-asn"}
	CopyPage     = Setup{Name: "copy-page", ASNFile: true, AppSetting: "ios_tap_to_store"}
	Interstitial = Setup{Name: "interstitial", ASNFile: true, AppSetting: "mobile_interstitial"}

	Setups = []Setup{WithASN, WithoutASN, CopyPage, Interstitial}
)
