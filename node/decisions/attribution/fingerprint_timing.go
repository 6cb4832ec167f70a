package attribution

import (
	"math"
	"time"

	"tapline/storage/clicks"
)

// Ages are counted in bands, each three times as wide as the last, so that no scale is favoured.
const (
	youngestBand = 20 * time.Millisecond
	bandRatio    = 3
)

func ageBand(age time.Duration) (band int) {
	for end := youngestBand; age >= end; end *= bandRatio {
		band++
	}
	return band
}

// The guess at how long people take from tap to first launch: a third are there
// in ten minutes, and four in five in two hours.
const (
	usualDelay = 10 * time.Minute
	delayTail  = 0.6
)

func launchedWithin(delay time.Duration) float64 {
	return 1 - math.Pow(1+delay.Seconds()/usualDelay.Seconds(), -delayTail)
}

// launchRate is the slope of launchedWithin, by the second.
func launchRate(delay time.Duration) float64 {
	return delayTail * (1 - launchedWithin(delay)) / (usualDelay + delay).Seconds()
}

// People who are together tell each other of an app, so this share of the others' taps is
// guessed to be as fresh as the device's own. The guess counts as so many taps.
const wordOfMouth, agesFirmness = 0.3, 10

// The states of a tap's page.
const (
	noPage = iota
	shownPage
	pressedPage
)

func pageState(tap *clicks.Linked) int {
	switch {
	case tap.CTA != "":
		return pressedPage
	case tap.EnrichedAt != 0:
		return shownPage
	}
	return noPage
}

func (r rates) ageOf(tap *clicks.Linked) time.Duration { return r.CreatedAt.Sub(tap.ClickedAt) }

// timing returns a function that gives a tap's factor for its age and its page's button.
func (r rates) timing() func(*clicks.Linked) float64 {
	byAge := r.byAge()
	pages := r.shares(askOthers+button, []float64{1. / 3, 1. / 3, 1. / 3}, 3)
	return func(tap *clicks.Linked) float64 {
		state := pageState(tap)
		return byAge(r.ageOf(tap)) * r.correction(askOwn+button, state, pages[state])
	}
}

// byAge returns a function that gives the factor of an age. Over the ages that
// others' taps really have, its mean is 1, so an age that all taps share says nothing.
func (r rates) byAge() func(time.Duration) float64 {
	bands, evenRate := ageBand(r.window)+1, 1/r.window.Seconds()
	meanRates, guesses := make([]float64, bands), make([]float64, bands)
	for band, from, to := 0, time.Duration(0), youngestBand; band < bands; band, from, to = band+1, to, to*bandRatio {
		width := max(min(to, r.window)-from, time.Millisecond)
		meanRates[band] = (launchedWithin(from+width) - launchedWithin(from)) / width.Seconds()
		guesses[band] = (wordOfMouth*meanRates[band] + (1-wordOfMouth)*evenRate) * width.Seconds()
	}
	ages := r.shares(askOthers+age, guesses, agesFirmness)
	_, seen := r.count(askOthers+age, 0)
	together := blend(wordOfMouth, agesFirmness, 0, seen)
	factor := func(rate float64) float64 { return rate / (together*rate + (1-together)*evenRate) }
	var mean float64
	for band, share := range ages {
		mean += share * factor(meanRates[band])
	}
	return func(tapAge time.Duration) float64 {
		band := ageBand(tapAge)
		return factor(launchRate(tapAge)) / mean * r.correction(askOwn+age, band, ages[band]*factor(meanRates[band])/mean)
	}
}
