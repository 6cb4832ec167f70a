package attribution

import (
	"hash/crc32"
	"math"
	"strconv"
	"strings"
	"time"

	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// rates are what the account's experience says about one device. Each begins as a
// guess, which counts as so many installs, and so fades as real ones come.
type rates struct {
	device
	experience *installs.Experience
	window     time.Duration
	onCarrier  bool
	strangers  int // the address's other installs, and its taps that cannot be the device's
}

func (f *Facts) rates() rates {
	r := rates{
		device: deviceOf(&f.Install), experience: &f.Experience, window: hours(f.Windows.Wide),
		// On IPv6 a carrier gives each phone a network of its own.
		onCarrier: isCellular(&f.Install) && !strings.Contains(string(f.Install.IPRaw), ":"),
		strangers: int(f.OtherInstalls),
	}
	for _, count := range f.Pool.Excluded {
		r.strangers += count
	}
	return r
}

// network names the kind of address, by the connection and by how many strangers there are:
// none, up to 2, up to 8, up to 26 or more.
func (r rates) network() string {
	size := 0
	for limit := 1; limit <= r.strangers && size < 4; limit *= 3 {
		size++
	}
	if r.onCarrier {
		return "carrier" + strconv.Itoa(size)
	}
	return "other" + strconv.Itoa(size)
}

// The questions that the experience counts answers to. They are stored, and some
// are followed by a network, a situation or a trait.
const (
	askCrowding = "crowding/" // by crowdings
	askCompany  = "company/"  // by the number of others' free taps, up to fewOthers
	askHabit    = "habit"     // by habits
	askTapped   = "tapped/"   // yes or no: a tap from the install's address brought it
	askOwn      = "own/"      // yes or no: the device's own tap agrees; or by age or button
	askOthers   = "others/"   // the same, of other devices' taps
	askChance   = "chance/"   // what askOthers would be if devices at an address had nothing in common

	age, button = "age", "button"
	yes, no     = 0, 1
)

// An install's situation changes how likely it is to have come from a tap.
const (
	noReferrer    = "unread"
	otherReferrer = "untagged" // the store answered, and named no tap
	wasProven     = "proven"
)

func (f *Facts) situation() string {
	if f.Install.InstallReferrer != "" {
		return otherReferrer
	}
	return noReferrer
}

// count is how often a question had an answer, and how often it was asked.
func (r rates) count(question string, answer int) (times, asked float64) {
	for i, weight := range r.experience.Outcomes[question] {
		if asked += float64(weight); i == answer {
			times = float64(weight)
		}
	}
	return times, asked
}

func (r rates) share(question string, answer int, guess, firmness float64) float64 {
	times, asked := r.count(question, answer)
	return blend(guess, firmness, times, asked)
}

func (r rates) shares(question string, guesses []float64, firmness float64) []float64 {
	learned := make([]float64, len(guesses))
	for answer, guess := range guesses {
		learned[answer] = r.share(question, answer, guess, firmness)
	}
	return learned
}

// correction is how many times more often a question had an answer than the share that was expected.
func (r rates) correction(question string, answer int, expected float64) float64 {
	times, asked := r.count(question, answer)
	return blend(1, 3, times, asked*expected)
}

var tappedGuesses = map[string]float64{noReferrer: 0.5, otherReferrer: 0.25, wasProven: 0.8}

// tappedShare takes the rate of all addresses as its guess for this kind.
func (r rates) tappedShare(situation string) float64 {
	anywhere := r.share(askTapped+situation, yes, tappedGuesses[situation], 10)
	return r.share(askTapped+situation+"/"+r.network(), yes, anywhere, 10)
}

// crowdingShares guesses that others' free taps are about as many as the strangers, within a wide margin.
func (r rates) crowdingShares() []float64 {
	usual := 0.25 + float64(r.strangers)/2 + bit(r.onCarrier)/2
	guesses, sum := make([]float64, len(crowdings)), 0.0
	for k, others := range crowdings {
		doublings := math.Log2(others / usual)
		guesses[k] = math.Exp(-doublings * doublings / 8)
		sum += guesses[k]
	}
	for k := range guesses {
		guesses[k] /= sum
	}
	return r.shares(askCrowding+r.network(), guesses, 5)
}

const fewOthers = 4

// company is how much more often an address has exactly so many of others' taps than
// its crowdings predict. A home has a few phones, which no rate describes well.
func (r rates) company(taps int, crowdingShares []float64) float64 {
	if taps < 0 || taps >= fewOthers {
		return 1
	}
	var predicted float64
	for k, others := range crowdings {
		predicted += crowdingShares[k] * math.Exp(-others) * math.Pow(others, float64(taps)) / math.Gamma(float64(taps+1))
	}
	return r.correction(askCompany+r.network(), taps, predicted)
}

func (r rates) habitShares() []float64 { return r.shares(askHabit, []float64{0.6, 0.38, 0.02}, 30) }

func (r rates) ownAgreement(t trait) float64 {
	return r.share(askOwn+t.name, yes, t.agrees, t.firmness)
}

// kinship is how much of the agreement between devices at one address is beyond chance.
func (r rates) kinship(t trait) float64 {
	agreed, compared := r.count(askOthers+t.name, yes)
	byChance, _ := r.count(askChance+t.name, yes)
	return min(max(blend(t.kinship, 20, agreed-byChance, compared-byChance), 0.005), 0.95)
}

// Android has far more models than Apple, so the guess at one's share is smaller.
const androidModelShare = 0.01

// rarity is the share of the account's devices that have this one's value.
func (r rates) rarity(t trait) float64 {
	guess := t.share
	if t.name == modelTrait && installs.PlatformOf(r.OS) == clicks.Android {
		guess = androidModelShare
	}
	value, among := r.keys(t)
	return blend(guess, 20, float64(r.experience.Values[value]), float64(r.experience.Values[among]))
}

// keys names the counts of devices with this one's value, and of those among which it is rare or common.
func (r rates) keys(t trait) (value, among uint32) {
	group := t.name + "/" + r.values[t.within]
	return crc32.ChecksumIEEE([]byte(group + "=" + r.values[t.name])), crc32.ChecksumIEEE([]byte(group))
}
