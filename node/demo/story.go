package demo

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"net/netip"
	"time"

	"tapline/node/decisions/routing"
	"tapline/node/frame/visitor"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/links"
)

// returnRate is the share of taps by someone who tapped before, and did not install.
const returnRate = 0.28

// sharedRate is the share of newcomers on their city's one crowded address, where a match is in doubt.
const sharedRate = 0.3

// story writes one chunk.
type story struct {
	*Writer
	chunk
	account accounts.Account
	links   map[*campaign]links.Link
	chance  *rand.Rand
	opens   []activity.Open
}

// passerby is someone who taps a link, or finds the app in a store.
type passerby struct {
	campaign   *campaign
	place      *place
	device     *device
	ad         *ad
	at         storage.Time
	from       clicks.Network
	tap        clicks.Tap
	customerID storage.Text // if it is chosen beforehand
}

func (s *story) happens(probability float64) bool { return s.chance.Float64() < probability }

func (s *story) within(d time.Duration) time.Duration {
	return time.Duration(s.chance.Int64N(int64(d)))
}

func (s *story) id(prefix string) storage.Text {
	return storage.Text(fmt.Sprintf("%s%016x", prefix, s.chance.Uint64()))
}

func (s *story) tell(tx *storage.Tx) error {
	taps := make([]clicks.Tap, 0, tapsPerChunk)
	var browsers, installers []passerby
	for _, hour := range s.Spans {
		for i := range hour.Taps {
			gap := time.Hour / time.Duration(hour.Taps)
			at := hour.From.Add(time.Duration(i)*gap + s.within(gap))
			if len(browsers) > 0 && s.happens(returnRate) {
				again := browsers[s.chance.IntN(len(browsers))]
				again.at = at
				s.tap(&again)
				taps = append(taps, again.tap)
				continue
			}
			who := s.newcomer(at, hour.From)
			if taps = append(taps, who.tap); who.device.os != "" && s.happens(s.InstallRate*who.appeal()) {
				installers = append(installers, who)
			} else {
				browsers = append(browsers, who)
			}
		}
	}
	if err := s.ingest.ApplyTaps(tx, taps); err != nil {
		return err
	}
	for _, who := range installers {
		if err := s.install(tx, who, s.launch(who)); err != nil {
			return err
		}
	}
	if err := s.tellOfStores(tx); err != nil {
		return err
	}
	return ingest.ApplyOpens(tx, s.opens)
}

// someone is a person whom a campaign reaches.
func (s *story) someone(c *campaign, at storage.Time) passerby {
	who := passerby{campaign: c, ad: &noAd, at: at, place: places.pick(s.chance), device: devices.pick(s.chance)}
	for !c.reaches(who.device) {
		who.device = devices.pick(s.chance)
	}
	if c.ads != nil {
		who.ad = c.ads.pick(s.chance)
	}
	who.from = s.network(who.place)
	return who
}

func (s *story) newcomer(at, hour storage.Time) passerby {
	c := campaigns.pick(s.chance)
	for !s.Calendar.runs(c, hour) {
		c = campaigns.pick(s.chance)
	}
	who := s.someone(c, at)
	if c.test == nil && s.happens(sharedRate) { // a test would take a crowd for one visitor
		who.from = s.networkNumbered(who.place, crc32.ChecksumIEEE([]byte(who.place.city)))
	}
	s.tap(&who)
	return who
}

// appeal is how much likelier than the average someone is to install.
func (who passerby) appeal() float64 {
	appeal := who.campaign.installs * who.ad.appeal
	if who.tap.RoutingRule != "" {
		appeal *= who.campaign.test.lift
	}
	return appeal
}

// tap gives a visitor a new tap on their campaign's link.
func (s *story) tap(who *passerby) {
	link := s.links[who.campaign]
	who.tap = clicks.Tap{
		ID: s.clickIDs.New(s.AccountID, who.at), AccountID: s.AccountID, ClickedAt: who.at,
		LinkSeq: link.Seq, LinkSlug: link.Slug, LinkKind: link.Kind, Source: clicks.Web, UTM: link.UTM,
		Lang: who.place.language[:2], AcceptLanguage: who.place.language,
		Network: who.from, Referrer: who.campaign.referrer,
		LinkParams: clicks.LinkParams{
			Label: who.campaign.label, Campaign: string(link.Campaign), Adgroup: who.ad.group, Creative: who.ad.creative,
		},
	}
	agent := visitor.Agent(who.device.agent)
	if who.device.os == clicks.Android {
		agent.AddHints(string(who.device.model), string(who.device.version))
	}
	agent.Describe(&who.tap)
	routing.ApplyRules(&who.tap, &link, who.device.model)
}

func (s *story) network(p *place) clicks.Network { return s.networkNumbered(p, s.chance.Uint32()) }

func (s *story) networkNumbered(p *place, number uint32) clicks.Network {
	address := [16]byte{0x20, 0x01, 0x0d, 0xb8, 15: 1}
	binary.BigEndian.PutUint32(address[4:], number)
	network := s.visitors.Describe(netip.AddrFrom16(address))
	network.Country, network.Region, network.City = p.country, p.region, p.city
	network.ASN, network.ASOrg = new(64496+int64(number%16)), "Example Telecom"
	return network
}
