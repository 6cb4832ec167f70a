package demo

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"net/url"
	"time"

	"tapline/node/activity"
	"tapline/node/attribution"
	"tapline/node/ingest"
	"tapline/node/useragent"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/links"
	"tapline/storage/opens"
)

const sdkName, sdkVersion = "flutter_dectog", "1.0.0"

// story writes one chunk.
type story struct {
	*Writer
	chunk
	account accounts.Account
	links   map[string]links.Link // by slug
	chance  *rand.Rand
	opens   []opens.Open
}

// visitor is someone who taps a link.
type visitor struct {
	campaign *campaign
	place    *place
	device   *device
	tap      clicks.Tap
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
	var installers []visitor
	for _, hour := range s.Spans {
		for i := range hour.Taps {
			gap := time.Hour / time.Duration(hour.Taps)
			v := s.visit(hour.From.Add(time.Duration(i)*gap+s.within(gap)), hour.Part)
			if taps = append(taps, v.tap); v.device.os != "" && s.happens(s.InstallRate*v.campaign.installs) {
				installers = append(installers, v)
			}
		}
	}
	if err := s.ingest.ApplyTaps(tx, taps); err != nil {
		return err
	}
	for _, v := range installers {
		launch := s.launch(v)
		if launch.Received > s.End {
			continue
		}
		outcome, err := s.ingest.Register(tx, launch)
		if err == nil {
			err = s.use(tx, v, launch, storage.Text(outcome.InstallID))
		}
		if err != nil {
			return err
		}
	}
	return activity.ApplyOpens(tx, s.opens)
}

func (s *story) visit(at storage.Time, part float64) visitor {
	v := visitor{campaign: campaigns.pick(s.chance), place: places.pick(s.chance), device: devices.pick(s.chance)}
	for !v.campaign.runsAt(part) {
		v.campaign = campaigns.pick(s.chance)
	}
	link := s.links[v.campaign.slug]
	v.tap = clicks.Tap{
		ID: s.core.ClickIDs.New(s.AccountID, at), AccountID: s.AccountID, ClickedAt: at,
		LinkSeq: link.Seq, LinkSlug: link.Slug, LinkKind: link.Kind, Source: clicks.Web, UTM: link.UTM,
		Lang: v.place.language[:2], AcceptLanguage: v.place.language, Network: s.network(v.place), Referrer: v.campaign.referrer,
		LinkParams: clicks.LinkParams{Label: v.campaign.label, Campaign: string(v.campaign.name)},
	}
	agent := useragent.Parse(v.device.agent)
	if v.device.os == "android" {
		agent.AddHints(string(v.device.model), string(v.device.version))
	}
	agent.Describe(&v.tap)
	return v
}

func (s *story) network(p *place) clicks.Network {
	address := [16]byte{0x20, 0x01, 0x0d, 0xb8, 15: 1}
	binary.BigEndian.PutUint32(address[4:], s.chance.Uint32())
	network := s.core.Visitors.Describe(netip.AddrFrom16(address))
	network.Country, network.Region, network.City = p.country, p.region, p.city
	network.ASN, network.ASOrg = new(64496+s.chance.Int64N(16)), "Example Telecom"
	return network
}

// launch chooses what a first launch knows, and so how well it can be matched.
func (s *story) launch(v visitor) ingest.Launch {
	launch := ingest.Launch{
		AccountID: s.AccountID, Received: v.tap.ClickedAt.Add(40*time.Second + s.within(12*time.Minute)), Network: v.tap.Network,
		SDKName: sdkName, SDKVersion: sdkVersion,
		Report: installs.Launch{
			AttemptID: s.id("attempt-"), InstallState: "install", DeviceID: s.id(""), IsPhysicalDevice: new(!s.happens(0.015)),
			AppPlatform: v.device.os, AppVersion: "2.4.0", PackageName: storage.Text(v.campaign.app.bundle),
			OS: v.device.os, OSVersion: v.device.version, DeviceManufacturer: v.device.maker, DeviceModel: v.device.model,
			Language: v.place.language, Timezone: v.place.zone, ConnectivityType: "wifi",
		},
	}
	report := &launch.Report
	if s.happens(0.06) {
		report.InstallState = "reinstall"
	}
	switch {
	case s.happens(0.22): // organic: nothing connects it to the tap
		launch.Network = s.network(v.place)
	case v.device.os == "android" && s.happens(0.9):
		report.InstallReferrer = storage.Text(url.Values{"dtg_click": {v.tap.ID}, "dtg_l": {s.account.Username + "/" + v.tap.LinkSlug}}.Encode())
		report.ReferrerStore, report.ReferrerStatus, report.InstallerPackage = "google_play", "ok", "com.android.vending"
	case v.device.os == "android": // the model gives a confident fingerprint
	case s.happens(0.35):
		launch.Pasted = attribution.Mention{ClickID: v.tap.ID, Slug: v.tap.LinkSlug}
	case s.happens(0.2): // another language leaves some doubt
		report.Language = "it-IT"
	case s.happens(0.12): // another system leaves much
		report.OSVersion = "26.0"
	}
	return launch
}
