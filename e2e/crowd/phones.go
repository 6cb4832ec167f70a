package crowd

import "strings"

// Platform is as an install's report names it.
type Platform string

// The platforms.
const (
	IOS     Platform = "ios"
	Android Platform = "android"
)

// Model is a kind of phone.
type Model struct {
	Maker         string
	Name          string // as the SDK reports it
	Code          string // Apple's, or an Android board's
	Width, Height int    // in physical pixels
	Density       float64
}

// Locale is a phone's language and region, and where its owner lives.
type Locale struct {
	Tag          string // such as en-US
	UTCOffsetMin int
}

func (l Locale) language() string    { return l.Tag[:2] }
func (l Locale) region() string      { return l.Tag[3:] }
func (l Locale) underscored() string { return strings.ReplaceAll(l.Tag, "-", "_") }

type phone struct {
	Model
	Locale
	id       string
	platform Platform
	version  string
	browser  Browser
	chrome   int // the major version of Chrome, and of Android's web view
	textSize int

	darkMode, highContrast, reduceMotion bool
}

func iPhone(name, code string, width, height int, density float64) Model {
	return Model{"Apple", "iPhone " + name, "iPhone" + code, width, height, density}
}

var iPhones = Weights[Model]{
	{iPhone("11", "12,1", 828, 1792, 2), 6},
	{iPhone("12", "13,2", 1170, 2532, 3), 5},
	{iPhone("12 Pro Max", "13,4", 1284, 2778, 3), 2},
	{iPhone("13", "14,5", 1170, 2532, 3), 11},
	{iPhone("13 Pro", "14,2", 1170, 2532, 3), 3},
	{iPhone("13 Pro Max", "14,3", 1284, 2778, 3), 3},
	{iPhone("SE 3", "14,6", 750, 1334, 2), 2},
	{iPhone("14", "14,7", 1170, 2532, 3), 8},
	{iPhone("14 Pro", "15,2", 1179, 2556, 3), 5},
	{iPhone("14 Pro Max", "15,3", 1290, 2796, 3), 5},
	{iPhone("15", "15,4", 1179, 2556, 3), 9},
	{iPhone("15 Pro", "16,1", 1179, 2556, 3), 6},
	{iPhone("15 Pro Max", "16,2", 1290, 2796, 3), 6},
	{iPhone("16", "17,3", 1179, 2556, 3), 7},
	{iPhone("16 Pro", "17,1", 1206, 2622, 3), 7},
	{iPhone("16 Pro Max", "17,2", 1320, 2868, 3), 7},
	{iPhone("17", "18,3", 1206, 2622, 3), 3},
	{iPhone("17 Pro", "18,1", 1206, 2622, 3), 3},
	{iPhone("17 Pro Max", "18,2", 1320, 2868, 3), 3},
}

var iOSVersions = Weights[string]{
	{"26.2", 37}, {"26.1", 23}, {"26.0.1", 6}, {"18.7.2", 10}, {"18.6.2", 9},
	{"18.5", 5}, {"18.4.1", 1}, {"18.3.2", 2}, {"18.1.1", 2}, {"17.6.1", 3}, {"16.7.12", 2},
}

var androids = Weights[Model]{
	{Model{"samsung", "SM-A155F", "a15", 1080, 2340, 2.8125}, 12},
	{Model{"samsung", "SM-A546B", "a54x", 1080, 2340, 2.8125}, 11},
	{Model{"samsung", "SM-A356B", "a35x", 1080, 2340, 2.8125}, 8},
	{Model{"samsung", "SM-S911B", "dm1q", 1080, 2340, 3}, 9},
	{Model{"samsung", "SM-S921B", "e1s", 1080, 2340, 3}, 9},
	{Model{"samsung", "SM-S928B", "e3q", 1080, 2340, 2.8125}, 8},
	{Model{"samsung", "SM-G991B", "o1s", 1080, 2400, 3}, 5},
	{Model{"Google", "Pixel 7", "panther", 1080, 2400, 2.625}, 5},
	{Model{"Google", "Pixel 8", "shiba", 1080, 2400, 2.625}, 6},
	{Model{"Google", "Pixel 9", "tokay", 1080, 2424, 2.625}, 5},
	{Model{"Xiaomi", "23129RAA4G", "sapphire", 1080, 2400, 2.75}, 7},
	{Model{"Xiaomi", "23106RN0DA", "gale", 720, 1600, 2}, 5},
	{Model{"motorola", "moto g54 5G", "cancunf", 1080, 2400, 2.5}, 6},
	{Model{"OnePlus", "CPH2581", "waffle", 1440, 3168, 4}, 4},
}

var androidVersions = Weights[string]{{"16", 15}, {"15", 35}, {"14", 30}, {"13", 13}, {"12", 7}}

var androidReleases = map[string]struct {
	build string
	api   int
}{
	"16": {"BP2A.250605.031", 36}, "15": {"AP3A.240905.015", 35}, "14": {"UP1A.231005.007", 34},
	"13": {"TP1A.220624.014", 33}, "12": {"SP1A.210812.016", 31},
}

var mostlyEnglish = Weights[Locale]{
	{Locale{"en-US", -300}, 42}, {Locale{"en-US", -360}, 18}, {Locale{"en-US", -480}, 15}, {Locale{"es-US", -360}, 8},
	{Locale{"en-GB", 0}, 8}, {Locale{"de-DE", 60}, 5}, {Locale{"fr-FR", 60}, 4},
}

var manyLanguages = Weights[Locale]{
	{Locale{"en-US", -300}, 15}, {Locale{"en-GB", 0}, 10}, {Locale{"de-DE", 60}, 12}, {Locale{"fr-FR", 60}, 10},
	{Locale{"es-ES", 60}, 9}, {Locale{"it-IT", 60}, 8}, {Locale{"pt-BR", -180}, 8}, {Locale{"nl-NL", 60}, 5},
	{Locale{"pl-PL", 60}, 5}, {Locale{"tr-TR", 180}, 5}, {Locale{"ja-JP", 540}, 5}, {Locale{"sv-SE", 60}, 3},
	{Locale{"ko-KR", 540}, 3}, {Locale{"uk-UA", 120}, 2},
}
