package demo

import (
	"fmt"
	"net/url"
	"time"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// tellOfStores writes the installs that came through no link.
func (s *story) tellOfStores(tx *storage.Tx) error {
	for _, hour := range s.Spans {
		perWeight := float64(hour.Taps) * s.InstallRate / s.Calendar.running(hour.From)
		for i := range storefronts {
			c := &storefronts[i].value
			if !s.Calendar.runs(c, hour.From) {
				continue
			}
			for left := perWeight * float64(storefronts[i].weight); s.happens(left); left-- {
				who := s.someone(c, hour.From.Add(s.within(time.Hour)))
				launch := s.bareLaunch(who, 0)
				s.findInStore(who, &launch.Report)
				if err := s.install(tx, who, launch); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (s *story) findInStore(who passerby, report *installs.Launch) {
	switch c := who.campaign; {
	case who.device.os != clicks.Android:
		report.ASAToken = "made-up"
	case c.cpi == 0:
		s.readReferrer(report, "utm_source=google-play&utm_medium=organic")
	default:
		s.readReferrer(report, url.Values{
			"gclid": {"made-up"}, "utm_source": {string(c.source)}, "utm_medium": {string(c.medium)}, "utm_campaign": {string(c.name)},
		}.Encode())
	}
}

func appleAnswer(who passerby) []byte {
	if who.campaign.appleID == "" {
		return []byte(`{"attribution":false}`)
	}
	return fmt.Appendf(nil, `{"attribution":true,"orgId":1000,"campaignId":%s,"adGroupId":%s,"conversionType":"Download","claimType":"Click"}`,
		who.campaign.appleID, who.ad.appleID)
}
