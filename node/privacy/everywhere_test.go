package privacy_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/retention"
	"tapline/testenv"
	"tapline/testenv/apitest"
)

var datasets = map[string]string{"clicks": "clicks", "installs": "app-installs", "opens": "app-opens", "events": "events"}

// everythingShown returns each answer and file that shows stored rows.
func (s stage) everythingShown(paths ...string) map[string]string {
	paths = append(paths, "audit-log?limit=500", "links", "links/profile", "exports", s.hook+"/deliveries?limit=100",
		"customers/bob/export", "devices/dees-phone/export", "customers/cyd/export")
	for _, dimension := range strings.Fields("campaign adgroup utm_source utm_campaign utm_content referrer") {
		paths = append(paths, "analytics?interval=30d&group_by="+dimension)
	}
	for data, route := range datasets {
		_, download := s.export("interval=30d&data=" + data)
		paths = append(paths, route, download)
	}
	shown := map[string]string{}
	for _, path := range paths {
		shown[path] = s.Owner.Get(path).Want(ok).Body
	}
	return shown
}

func TestAnErasureLeavesNothingOfAPersonAnywhere(t *testing.T) {
	testenv.Slow(t, "searches every table and answer")
	s := newStage(t)
	herInstall, herLink := s.liveAsAlice()
	bobsInstall := s.mentionAlice(herInstall, herLink)
	waiting := s.tap("203.0.113.3", "invite?dec_referrer="+herID)
	s.Settle()
	s.Advance(retention.Day)
	s.RunJob("rollups")
	attribution := "attribution?install_id=" + bobsInstall
	s.Owner.Get(attribution).Has("link.referrer_customer_id", herID)
	s.everythingShown()
	s.export("interval=30d&data=clicks&utm_content=" + herID)
	s.payloads()
	s.Owner.Put("links/profile", object{"archived": true}).Want(ok) // its answer is stored for minutes
	s.payloads()
	s.failToApply()

	hers := []string{herID, herEmail, herPhone[1:], herName, herDevice, herAdID, herAddress, herSession, herSecret,
		herInstall, "198.51.100.20"}
	s.wantPlantedInEveryMention(s.columnsWith(hers...))
	beforeErasure := s.Now()
	s.Owner.Delete("customers/"+herID).Want(ok).Has("erased", true).Has("deleted.devices", 1).Has("deleted.referrals", 2).
		Has("deleted.dead_letters", 3)
	apitest.Eventually(t, "the files to go", func() bool { return s.Count(`SELECT count(*) FROM export_parts`) == 0 })
	s.wantGone(hers...)

	// A link that she shared lives on, and another node may have held records back.
	s.signUp("203.0.113.3", waiting, "eves-phone", "eve")
	s.signUp("203.0.113.4", s.tap("203.0.113.4", "invite?dec_referrer="+herID+"&ref="+herID), "fays-phone", "fay")
	s.signUp("203.0.113.5", s.tap("203.0.113.5", herLink), "guys-phone", "guy")
	s.SDK.Post("clicks", object{"slug": "invite", "link_params": object{"dec_referrer": herID}, "launch_referrer": "/invite?dec_referrer=" + herID}).Want(ok)
	s.deliverLate(beforeErasure)
	s.RunJob("rollups")
	s.want(0, `referrals`)
	s.wantGone(hers...)

	shown := s.everythingShown(attribution)
	if shown["webhooks"] = strings.Join(s.payloads(), "\n"); !strings.Contains(shown["webhooks"], `"late-lead"`) {
		t.Errorf("the webhooks were %s", shown["webhooks"])
	}
	for where, text := range shown {
		for _, value := range hers {
			if has(text, value) {
				t.Errorf("%s shows %s", where, value)
			}
		}
	}

	// The others lost nothing else.
	s.Owner.Get(attribution).Has("matched", true).Has("custom_params.query", `{"kept":"yes","next":"/a?to="}`).
		Has("link.referrer_customer_id", "null")
	s.want(1, `clicks WHERE ip_raw = '203.0.113.1' AND forwarded_query ->> 'kept' = 'yes'`)
	s.want(1, `events WHERE customer_id = 'bob' AND revenue = 7000000 AND metadata ->> 'kept' = 'yes'`)
	s.want(1, `webhook_deliveries WHERE event = 'event.conversion' AND data ->> '$.event.metadata.kept' = 'yes'`)
	s.Owner.Get("links/profile").Has("target", "https://example.com/u/").Has("metadata.kept", "yes")
}

// A column that is declared a Mention must be planted here.
func (s stage) wantPlantedInEveryMention(planted []string) {
	wanted := strings.Fields("export_parts.packed dead_letters.payload early_beacons.beacon report_columns.choices")
	for _, table := range s.Tables {
		for _, column := range table.Mentions.Names() {
			onlyErasureFills := strings.HasPrefix(table.Name, "erased_") || table.Name == "event_origins" && column == "tap"
			if !onlyErasureFills {
				wanted = append(wanted, table.Name+"."+column)
			}
		}
	}
	if missing := slices.DeleteFunc(wanted, func(column string) bool { return slices.Contains(planted, column) }); len(missing) > 0 {
		s.t.Errorf("nothing of hers is in %s even before the erasure", missing)
	}
}

func (s stage) deliverLate(received storage.Time) {
	received = received.Add(-time.Second)
	tap := func(address storage.Text, query storage.JSON) clicks.Tap {
		late := clicks.Tap{
			ID: s.ClickIDs.New(s.ID, received), AccountID: s.ID, ClickedAt: received, LinkSeq: 1, LinkSlug: "pears",
			LinkKind: "permanent", Source: clicks.Web,
			Network: clicks.Network{IPRaw: address}, ForwardedQuery: query, LinkParams: clicks.LinkParams{DeepLink: "/u/" + herID},
		}
		late.UTMContent = herEmail
		return late
	}
	about := storage.JSON(`{"to":"` + herEmail + `"}`)
	batch := func(name storage.Text) ingest.Batch {
		return ingest.Batch{AccountID: s.ID, Received: received,
			Items: []ingest.Item{{Report: activity.EventReport{ID: storage.NewID(), Type: activity.Lead, Name: name, Metadata: about}}}}
	}
	for _, err := range []error{
		ingest.Taps.Append(s.Outbox, new(tap(herAddress, `{"email":"`+herEmail+`"}`))),
		ingest.Taps.Append(s.Outbox, new(tap("203.0.113.6", `{"from":"`+herID+`"}`))),
		ingest.SDKClicks.Append(s.Outbox, &ingest.SDKClick{Tap: tap("203.0.113.6", ""), Reporter: clicks.Reporter{Metadata: about}}),
		ingest.Batches.Append(s.Outbox, new(batch("late-lead"))),
		ingest.WebBatches.Append(s.Outbox, &ingest.WebBatch{Batch: batch("late-web-lead")}),
	} {
		if err != nil {
			s.t.Fatal(err)
		}
	}
	s.want(2, `clicks WHERE ip_raw = '203.0.113.6'`)
}
