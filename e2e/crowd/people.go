package crowd

import (
	"fmt"
	"math"
	"time"
)

// household returns people who share a home's line, and mostly a platform and a locale.
func (g *generator) household(size int) (people []*person) {
	home := newPlace(g.dice, Home, broadband, g.IPv6)
	platform, locale := g.platform(), g.Locales.pick(g.dice)
	for range size {
		p := &person{places: map[Network]place{Home: home.device(g.dice)}}
		p.platform, p.Locale = platform, locale
		if !g.chance(g.LikeHousemates) {
			p.platform = g.platform()
		}
		if !g.chance(g.LikeHousemates) {
			p.Tag = g.Locales.pick(g.dice).Tag
		}
		g.equip(&p.phone)
		p.relayed = p.browser == Safari && g.chance(g.PrivateRelay)
		p.losesReferrer, p.allowsPaste = g.chance(g.LostReferrers), g.chance(g.PastesAllowed)
		people = append(people, p)
	}
	return people
}

func (g *generator) platform() Platform {
	if g.chance(g.IOS) {
		return IOS
	}
	return Android
}

func (g *generator) equip(p *phone) {
	models, versions, browsers := g.IPhones, g.IOSVersions, g.IOSBrowsers
	if p.platform == Android {
		models, versions, browsers = g.Androids, g.AndroidVersions, g.AndroidBrowsers
	}
	p.id = fmt.Sprintf("%016x", g.Uint64())
	p.Model, p.version, p.browser = models.pick(g.dice), versions.pick(g.dice), browsers.pick(g.dice)
	p.chrome, p.textSize = 141+g.IntN(3), g.TextSizes.pick(g.dice)
	p.darkMode, p.highContrast, p.reduceMotion = g.chance(g.DarkMode), g.chance(g.HighContrast), g.chance(g.ReduceMotion)
}

// lines returns about so many IPv4 addresses, for strangers to share.
func (g *generator) lines(kind Network, operators []operator, count float64) (lines []place) {
	for range max(1, int(math.Round(count))) {
		lines = append(lines, newPlace(g.dice, kind, operators, 0))
	}
	return lines
}

// somewhere is one of a person's places. Each has one home and one office, but a carrier deals its addresses anew.
func (g *generator) somewhere(p *person) place {
	switch kind := g.Places.pick(g.dice); kind {
	case OwnCarrier:
		return newPlace(g.dice, kind, carriers, g.IPv6)
	case SharedCarrier:
		return anyOf(g.dice, g.shared)
	default:
		if _, has := p.places[kind]; !has {
			p.places[kind] = anyOf(g.dice, g.offices)
		}
		return p.places[kind]
	}
}

// after is where a person is, some time from being at a place. It may be the same one again.
func (g *generator) after(p *person, from place, elapsed time.Duration) place {
	if g.wait(g.MeanStay) > elapsed {
		return from
	}
	return g.somewhere(p)
}

// elsewhere is the home's Wi-Fi for a person who was on a carrier, and a carrier for any other.
func (g *generator) elsewhere(p *person, from place) place {
	if from.isCellular() {
		return p.places[Home]
	}
	if g.Float64()*(shareOf(g.Places, OwnCarrier)+shareOf(g.Places, SharedCarrier)) < shareOf(g.Places, SharedCarrier) {
		return anyOf(g.dice, g.shared)
	}
	return newPlace(g.dice, OwnCarrier, carriers, g.IPv6)
}
