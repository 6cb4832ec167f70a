package attribution

import (
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// trait is something that a tap and an install can both tell of a device.
type trait struct {
	name string
	// It is compared only where this earlier trait agrees, and is rare or common among devices that share that one.
	within string
	// Agreement says nothing more where this earlier trait agrees.
	impliedBy string
	// Its result is stored even if it is missing, since people look for it.
	expected bool

	value   func(*installs.Install) string // "" if the install lacks it
	compare func(value string, install *installs.Install, tap *clicks.Linked) installs.Comparison

	guesses
}

// guesses stand in for a trait's rates until the account's traffic outweighs them.
type guesses struct {
	agrees   float64 // how often a device's own tap agrees with its install
	firmness float64 // how many installs it takes to doubt that
	share    float64 // of all devices, those with a typical value
	kinship  float64 // how often two devices at one address agree because they are together
}

var (
	hardware = guesses{agrees: 0.997, firmness: 300, share: 0.04, kinship: 0.02}
	display  = guesses{agrees: 0.997, firmness: 100, share: 0.25, kinship: 0.05}
	release  = guesses{agrees: 0.995, firmness: 300, share: 0.5, kinship: 0.05}
	update   = guesses{agrees: 0.985, firmness: 100, share: 0.3, kinship: 0.05}
	tongue   = guesses{agrees: 0.985, firmness: 20, share: 0.5, kinship: 0.4}
	place    = guesses{agrees: 0.9, firmness: 20, share: 0.6, kinship: 0.7}
)

const modelTrait, frozenTrait = "model", "os_frozen"

var traits = []trait{
	{name: modelTrait, expected: true, guesses: hardware, value: modelOf, compare: compareModels},
	{name: "screen", expected: true, impliedBy: modelTrait, guesses: display, value: shortSide, compare: compareScreens},
	{name: "os_major", expected: true, guesses: release, value: majorOf, compare: compareMajors},
	{name: "os_minor", within: "os_major", guesses: update, value: minorOf, compare: compareMinors},
	{name: frozenTrait, guesses: release, value: frozenOf, compare: compareFrozen},
	{
		name: "webview", within: "os_major", impliedBy: modelTrait, guesses: update,
		value:   func(i *installs.Install) string { return webView(i.WebUserAgent) },
		compare: sameAs(func(tap *clicks.Linked) string { return webView(tap.UserAgent) }),
	},
	{
		name: "language", expected: true, guesses: tongue,
		value:   func(i *installs.Install) string { return string(i.Lang) },
		compare: sameAs(func(tap *clicks.Linked) string { return string(tap.Lang) }),
	},
	{
		name: "locale", within: "language", guesses: place,
		value:   func(i *installs.Install) string { return region(i.Language) },
		compare: sameAs(func(tap *clicks.Linked) string { return region(tap.AcceptLanguage) }),
	},
}

// device is an install, with its value for each trait by name.
type device struct {
	*installs.Install
	values map[string]string
}

func deviceOf(install *installs.Install) device {
	d := device{install, make(map[string]string, len(traits))}
	for _, t := range traits {
		d.values[t.name] = t.value(install)
	}
	return d
}

// compare says in what a tap agrees with the device, and in what it differs. It weighs nothing.
func (d device) compare(tap *clicks.Linked) installs.Candidate {
	c := installs.Candidate{
		ClickID: tap.ID, Slug: tap.LinkSlug, ClickedAt: tap.ClickedAt, Signals: map[string]installs.Scored{},
	}
	for _, t := range traits {
		result := installs.Missing
		if value := d.values[t.name]; value != "" && (t.within == "" || agrees(c, t.within)) {
			result = t.compare(value, d.Install, tap)
		}
		if result != installs.Missing || t.expected {
			c.Signals[t.name] = installs.Scored{Result: result}
		}
	}
	// Apple forbids identifying a device by its settings, so they are only shown.
	c.Unscored = map[string]installs.Comparison{
		"text_size":     compareSettings(d.TextSize, tap.TextSize),
		"dark_mode":     compareSettings(d.DarkMode, tap.DarkMode),
		"high_contrast": compareSettings(d.HighContrast, tap.HighContrast),
		"reduce_motion": compareSettings(d.ReduceMotion, tap.ReduceMotion),
		"utc_offset":    compareSettings(d.UTCOffsetMin, tap.UTCOffsetMin),
	}
	// A carrier puts many phones behind one address.
	c.LowEntropy = isCellular(d.Install) ||
		c.Signals[modelTrait].Result == installs.Missing && c.Signals["screen"].Result == installs.Missing
	return c
}

func agrees(c installs.Candidate, trait string) bool {
	return c.Signals[trait].Result == installs.Agree
}
