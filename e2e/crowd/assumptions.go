// Package crowd measures attribution. It makes up a crowd whose truth is known,
// plays it to a node over HTTP, and counts the verdicts that were right.
package crowd

import "time"

// Assumptions describe a crowd. None was measured: they are guesses at a consumer app that shares its links in
// social media. A share is from 0 to 1, and weights need not add up to anything.
type Assumptions struct {
	Installs   int
	Days       int
	Organic    float64 // the share of installs that no tap brought
	Conversion float64 // the share of people who tap that go on to install

	Links     int
	LinkSkew  float64 // the link of rank r gets taps in proportion to 1/r^LinkSkew
	Burst     float64 // the share of visits that follow their link's posting, and are not spread over the days
	BurstMean time.Duration
	PassedOn  float64 // the chance that a person taps the link that a housemate did, within hours
	TapsTwice float64 // the chance of an earlier tap on the same link
	TapsTwo   float64 // the chance of an earlier tap on another link

	// Delays lead from a tap to the first launch.
	Delays Weights[Delay]

	// Places say where people are, at a tap and at a launch alike.
	Places         Weights[Network]
	PhonesInAHome  Weights[int] // of those that tap or install
	PhonesInOffice int          // on average, of those that tap or install there
	PhonesOnShared int          // the same, for one of a carrier's shared addresses
	Reassigned     float64      // the chance that a carrier has given a phone another of those by its launch
	IPv6           float64      // the share of homes, and of carriers' own addresses
	PrivateRelay   float64      // the share of Safari's users
	// A person's launch is on another network at once, as for a download on Wi-Fi, or after a stay.
	MovesAtOnce float64
	MeanStay    time.Duration

	IOS             float64 // the share of homes that choose iPhones
	LikeHousemates  float64 // the chance that a person has the home's platform, and likewise its locale
	IPhones         Weights[Model]
	IOSVersions     Weights[string]
	IOSBrowsers     Weights[Browser]
	Androids        Weights[Model]
	AndroidVersions Weights[string]
	AndroidBrowsers Weights[Browser]
	Locales         Weights[Locale]
	TextSizes       Weights[int]
	DarkMode        float64
	HighContrast    float64
	ReduceMotion    float64

	LostReferrers float64 // the share of Android installs whose referrer does not come through
	LostBeacons   float64 // the share of pages that are left before they report
	IdlePresses   float64 // the chance that a tap with no install presses the button of the page that copies
	PastesAllowed float64
}

// Delay is a log-normal distribution. Two thirds of it lie within a factor of Spread from the median.
type Delay struct {
	Median time.Duration
	Spread float64
}

var (
	atOnce   = Delay{3 * time.Minute, 2}
	soon     = Delay{40 * time.Minute, 2.5}
	muchLate = Delay{12 * time.Hour, 2.5}
)

// Typical is the crowd that the others vary.
func Typical() Assumptions {
	return Assumptions{
		Installs: 3000, Days: 7, Organic: 0.5, Conversion: 0.25,

		Links: 60, LinkSkew: 1.1, Burst: 0.3, BurstMean: 8 * time.Hour,
		PassedOn: 0.15, TapsTwice: 0.12, TapsTwo: 0.05,

		Delays: Weights[Delay]{{atOnce, 85}, {soon, 10}, {muchLate, 5}},

		Places:         Weights[Network]{{Home, 54}, {OwnCarrier, 19}, {SharedCarrier, 21}, {Office, 6}},
		PhonesInAHome:  Weights[int]{{1, 65}, {2, 23}, {3, 8}, {4, 4}},
		PhonesInOffice: 120, PhonesOnShared: 250, Reassigned: 0.5,
		IPv6: 0.45, PrivateRelay: 0.2, MovesAtOnce: 0.07, MeanStay: 6 * time.Hour,

		IOS: 0.65, LikeHousemates: 0.8,
		IPhones: iPhones, IOSVersions: iOSVersions, Androids: androids, AndroidVersions: androidVersions,
		IOSBrowsers: Weights[Browser]{
			{Safari, 30}, {Instagram, 26}, {Facebook, 15}, {TikTok, 15}, {WebView, 10}, {Chrome, 4},
		},
		AndroidBrowsers: Weights[Browser]{
			{Chrome, 48}, {Instagram, 18}, {Facebook, 12}, {TikTok, 9}, {WebView, 5}, {Samsung, 6}, {Firefox, 2},
		},
		Locales:   mostlyEnglish,
		TextSizes: Weights[int]{{17, 68}, {15, 4}, {16, 8}, {19, 10}, {21, 6}, {23, 4}},
		DarkMode:  0.45, HighContrast: 0.03, ReduceMotion: 0.06,

		LostReferrers: 0.1, LostBeacons: 0.05, IdlePresses: 0.4, PastesAllowed: 0.5,
	}
}
