package demo

import (
	"hash/crc32"
	"strconv"
	"time"

	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/postbacks"
)

// The ids at Apple of the networks whose ads earn postbacks.
var appleNetworks = map[storage.Text]string{
	clicks.Meta: "v9wttpbfk9.skadnetwork", clicks.Google: "cstr6suwn9.skadnetwork", clicks.TikTok: "mj797d8u6f.skadnetwork",
}

// Apple withholds the value, or makes it coarse, when a crowd is small.
var (
	firstValues = choices[storage.Text]{{8, ""}, {10, "low"}, {3, "medium"}, {30, "0"}, {24, "1"}, {12, "4"}, {9, "16"}, {4, "32"}}
	laterValues = choices[storage.Text]{{2, ""}, {12, "low"}, {4, "medium"}, {2, "high"}}
)

// postBack stores the copies that an ad's install on an iPhone earns. Nobody but Apple
// can sign one, so they enter where a verified copy does.
func (s *story) postBack(tx *storage.Tx, who passerby, launch ingest.Launch) error {
	c := who.campaign
	network := appleNetworks[clicks.NetworkOfSource(c.source)]
	if c.cpi == 0 || network == "" || who.device.os != clicks.IOS || s.happens(0.1) {
		return nil
	}
	p := postbacks.Postback{
		ID: string(s.id("")), StoreID: c.app.appleID, Network: network, Source: strconv.Itoa(int(10 + crc32.ChecksumIEEE([]byte(c.name))%90)),
		Kind: postbacks.Download, Interaction: postbacks.Click, Value: *firstValues.pick(s.chance), Standing: postbacks.Won,
	}
	switch {
	case s.happens(0.05):
		p.Kind = postbacks.Redownload
	case s.happens(0.07): // only AdAttributionKit has these
		p.Kind = postbacks.Reengagement
	case s.happens(0.18):
		p.Interaction = postbacks.View
	}
	for period, ends := range []time.Duration{2 * day, 7 * day, 35 * day} {
		at := launch.Received.Add(ends + day + s.within(day))
		if at > s.Calendar.End || period > 0 && s.happens(0.5) {
			return nil
		}
		p.Period = period
		arrival := postbacks.Arrival{AccountID: s.AccountID, At: at, Postback: p}
		if err := tx.AsOf(at, func() error { return postbacks.Add(tx, arrival) }); err != nil {
			return err
		}
		p.Value = *laterValues.pick(s.chance)
	}
	return nil
}
