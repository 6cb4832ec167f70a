package crowd

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

const (
	day            = 24 * time.Hour
	quickestLaunch = 25 * time.Second
	relayAddresses = 40
)

// Crowd is what some people did, in the order of time.
type Crowd struct {
	links int
	steps []step
}

// step is a tap, or with no link a first launch.
type step struct {
	at     time.Duration // from the crowd's start
	person *person
	from   place
	link   string
	// What happens if the tap is answered with a page.
	reports, presses bool
}

type person struct {
	phone
	places map[Network]place
	first  place // of the tap that counts, or of an organic launch

	relayed, losesReferrer, allowsPaste bool

	// The truth.
	link    string // that brought the install, or none
	network Network
}

// visit is a person's reason to tap: a link, at a time.
type visit struct {
	link int
	at   time.Duration
}

type generator struct {
	Assumptions
	dice
	ranks                   Weights[int]
	posted                  []time.Duration
	offices, shared, relays []place
	steps                   []step
}

// Generate returns the same crowd for the same assumptions and seed.
func Generate(a Assumptions, seed uint64) *Crowd {
	g := &generator{Assumptions: a, dice: dice{rand.New(rand.NewPCG(seed, 0))}}
	for rank := range a.Links {
		g.ranks.add(rank, math.Pow(float64(rank+1), -a.LinkSkew))
		g.posted = append(g.posted, g.wakingTime())
	}
	organic := int(math.Round(float64(a.Installs) * a.Organic))
	brought := a.Installs - organic
	people := organic + int(float64(brought)/a.Conversion)
	g.offices = g.lines(Office, business, float64(people)*shareOf(a.Places, Office)/float64(a.PhonesInOffice))
	g.shared = g.lines(SharedCarrier, carriers, float64(people)*shareOf(a.Places, SharedCarrier)/float64(a.PhonesOnShared))
	for range relayAddresses {
		g.relays = append(g.relays, newPlace(g.dice, PrivateRelay, relays, a.IPv6))
	}

	// Roles are dealt without regard to homes, so an organic installer may live with someone who taps.
	for roles := g.Perm(people); len(roles) > 0; {
		var latest *visit
		for _, p := range g.household(min(len(roles), a.PhonesInAHome.pick(g.dice))) {
			if roles[0] < organic {
				g.installOrganically(p)
			} else {
				latest = new(g.visitAfter(latest))
				g.follow(p, *latest, roles[0] < a.Installs)
			}
			roles = roles[1:]
		}
	}
	slices.SortStableFunc(g.steps, func(a, b step) int { return cmp.Compare(a.at, b.at) })
	return &Crowd{links: a.Links, steps: g.steps}
}

func slug(rank int) string { return fmt.Sprint("link", rank+1) }

// wakingTime is in the 16 hours of some day in which people use their phones.
func (g *generator) wakingTime() time.Duration {
	return time.Duration(g.IntN(g.Days))*day + 7*time.Hour + time.Duration(g.Int64N(int64(16*time.Hour)))
}

func (g *generator) visitAfter(housemates *visit) visit {
	if housemates != nil && g.chance(g.PassedOn) {
		return visit{housemates.link, housemates.at + g.wait(time.Hour)}
	}
	link := g.ranks.pick(g.dice)
	if g.chance(g.Burst) {
		return visit{link, g.posted[link] + g.wait(g.BurstMean)}
	}
	return visit{link, g.wakingTime()}
}

func (g *generator) installOrganically(p *person) {
	p.first = g.somewhere(p)
	p.network = p.first.kind
	g.steps = append(g.steps, step{at: g.wakingTime(), person: p, from: p.first})
}

// follow adds a visit's taps, and its install if it brings one. Of a person's taps, the last is the one that did.
func (g *generator) follow(p *person, v visit, installs bool) {
	p.first = g.somewhere(p)
	if g.chance(g.TapsTwo) {
		before := g.delay(Delay{3 * time.Hour, 4})
		g.tap(p, visit{g.ranks.pick(g.dice), v.at - before}, g.after(p, p.first, before), false)
	}
	if g.chance(g.TapsTwice) {
		before := g.delay(Delay{time.Minute, 5})
		g.tap(p, visit{v.link, v.at - before}, g.after(p, p.first, before), false)
	}
	g.tap(p, v, p.first, installs)
	if !installs {
		return
	}
	delay := quickestLaunch + g.delay(g.Delays.pick(g.dice))
	from := g.after(p, p.first, delay)
	if g.chance(g.MovesAtOnce) {
		from = g.elsewhere(p, p.first)
	} else if from.kind == SharedCarrier && g.chance(g.Reassigned) {
		from = anyOf(g.dice, g.shared)
	}
	switch p.link = slug(v.link); {
	case p.relayed:
		p.network = PrivateRelay
	case from.line() != p.first.line():
		p.network = Changed
	default:
		p.network = from.kind
	}
	g.steps = append(g.steps, step{at: v.at + delay, person: p, from: from})
}

func (g *generator) tap(p *person, v visit, from place, installs bool) {
	if p.relayed {
		from = anyOf(g.dice, g.relays).device(g.dice)
	}
	g.steps = append(g.steps, step{
		at: v.at, person: p, from: from, link: slug(v.link),
		reports: !g.chance(g.LostBeacons), presses: g.chance(g.IdlePresses) || installs,
	})
}
