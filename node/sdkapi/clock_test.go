package sdkapi_test

import (
	"fmt"
	"testing"
	"time"

	"tapline/storage"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

const day = 24 * time.Hour

var wrongClocks = []time.Duration{-57 * 365 * day, -3 * time.Hour, 10 * time.Minute, 30 * day, 20 * 365 * day}

// phoneOff returns a phone whose clock is off, and what it read some time ago.
func phoneOff(n *nodetest.Node, sdk apitest.Client, off time.Duration) (apitest.Client, func(time.Duration) storage.Time) {
	sdk.Clock = func() time.Time { return n.Clock().Add(off) }
	return sdk, func(ago time.Duration) storage.Time { return storage.At(sdk.Clock().Add(-ago)) }
}

func TestAPhoneWithAWrongClockCountsLikeAnyOther(t *testing.T) {
	n, _ := nodetest.Acme(t)
	account := n.NewAccountWithApp("orchard", `{"slug":"pears"}`)
	for i, off := range wrongClocks {
		phone, read := phoneOff(n, account.SDK, off)
		device := fmt.Sprint("phone-", i)
		referrer := n.Visitor().With("User-Agent", apitest.Android).Get("/r/orchard/pears").Referrer()
		n.Advance(5 * time.Minute)
		install := phone.Post("app-installs", object{
			"os": "android", "device_id": device,
			"sent_at_client": read(0), "install_time": int64(read(time.Minute)), "referrer_click_ts": int64(read(5 * time.Minute)),
			"install_referrer": referrer,
		}).Want(200).Has("matched", true).Has("fraud_flags", "[]")

		phone.Post("events", object{"device_id": device, "install_id": install.Field("install_id"), "events": []object{{
			"type": "conversion", "revenue": 5, "client_timestamp": read(time.Minute),
			"open_slug": "pears", "open_at": read(3 * time.Minute),
		}}}).Want(200).Has("accepted", 1)
		n.WantCount(1, `SELECT count(*) FROM events WHERE device_id = ? AND matched_slug = 'pears'
			AND abs(created_at - open_at - 180000) < 20000 AND abs(open_age - 120000) < 20000`, device)
	}
}

func TestAnErasureReadsAWrongClockRightly(t *testing.T) {
	n, acme := nodetest.Acme(t)
	for i, off := range wrongClocks {
		phone, read := phoneOff(n, acme.SDK, off)
		device := fmt.Sprint("phone-", i)
		acme.Owner.Delete("devices/" + device).Want(200)
		n.Advance(5 * time.Minute)
		phone.Post("events", object{"device_id": device, "events": []object{
			{"type": "conversion", "revenue": 1, "event_name": "before", "client_timestamp": read(6 * time.Minute)},
			{"type": "conversion", "revenue": 1, "event_name": "after", "client_timestamp": read(time.Minute)},
		}}).Want(200)
		n.WantRows("event_name", "events WHERE device_id = '"+device+"'", "after")
	}
}

func TestOnlyATimeByAWrongClockIsMoved(t *testing.T) {
	n, acme := nodetest.Acme(t)
	hourAgo := storage.At(n.Clock().Add(-time.Hour))
	late, _ := phoneOff(n, acme.SDK, -time.Minute)
	setAheadSince, _ := phoneOff(n, acme.SDK, 30*day)
	server, _ := phoneOff(n, acme.Owner, day)
	for _, sender := range []apitest.Client{late, setAheadSince, server, acme.SDK.Plain()} {
		sender.Post("events", object{"events": []object{{"type": "conversion", "revenue": 1, "client_timestamp": hourAgo}}}).Want(200)
	}
	n.WantCount(4, `SELECT count(*) FROM events WHERE client_timestamp = ?`, hourAgo.String())
}

func TestMetasTimeByAWrongClockRaisesNoFlag(t *testing.T) {
	n, _ := nodetest.Acme(t)
	account := n.NewAccountWithApp("orchard", `{"slug":"pears"}`)
	for _, off := range []time.Duration{-365 * day, 3 * time.Hour} {
		phone, read := phoneOff(n, account.SDK, off)
		referrer := n.Visitor().With("User-Agent", apitest.Android).Get("/r/orchard/pears").Referrer()
		n.Advance(5 * time.Minute)
		phone.Post("app-installs", object{
			"os": "android", "meta_referrer": referrer, "meta_referrer_is_ct": true, "meta_referrer_ts": int64(read(5 * time.Minute)),
		}).Has("matched", true).Has("fraud_flags", "[]")
	}
}
