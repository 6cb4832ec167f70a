package demo

import (
	"cmp"
	"math"
	"time"

	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/activity"
)

// The share that still has the app on day d is keptADay / d^fading, and each of those opens it on about two days in three.
// So retention on days 1, 7 and 30 is about 35%, 15% and 7%.
const (
	keptADay    = 0.56
	fading      = 0.48
	opensOnADay = 0.61
	longestStay = 180 // days
)

var (
	actions = choices[storage.Text]{{6, "recipe_saved"}, {4, "plan_created"}, {3, "shopping_list_opened"}, {1, "plan_shared"}}
	screens = []storage.Text{"Home", "Recipes", "Recipe", "Plan"}
)

// user is someone who has the app.
type user struct {
	passerby
	launch    ingest.Launch
	installID storage.Text
	stays     int      // days
	wants     *product // and has yet to buy
}

// use writes what one install's owner does, until they lose interest.
func (s *story) use(tx *storage.Tx, who passerby, launch ingest.Launch, installID storage.Text) error {
	stays := math.Pow(keptADay*who.campaign.crowd.loyalty/(1-s.chance.Float64()), 1/fading)
	u := user{who, launch, installID, int(min(stays, longestStay)), nil}
	u.wants = s.wanted(u)
	if err := s.firstVisit(tx, &u); err != nil {
		return err
	}
	midnight := storage.At(launch.Received.UTC().Truncate(day))
	for d := 1; d <= u.stays; d++ {
		at := midnight.Add(time.Duration(d)*day + 6*time.Hour + s.within(17*time.Hour))
		if at > s.Calendar.End {
			break
		} else if !s.happens(opensOnADay) {
			continue
		} else if err := s.comeBack(tx, u, at); err != nil {
			return err
		} else if err := s.mayBuy(tx, &u, at, 0.25); err != nil {
			return err
		}
	}
	return nil
}

func (s *story) firstVisit(tx *storage.Tx, u *user) error {
	at := u.launch.Received.Add(time.Minute)
	if at > s.Calendar.End {
		return nil
	} else if err := s.ping(tx, *u, at); err != nil {
		return err
	}
	items := s.views()
	if u.customerID != "" || u.wants != nil || s.happens(0.2*u.campaign.crowd.loyalty) {
		u.customerID = cmp.Or(u.customerID, s.id("cus_")[:14])
		items = append(items, custom("onboarding_completed"), ingest.Item{
			Report:  activity.EventReport{Type: activity.Identify},
			Profile: activity.Profile{Email: u.customerID + "@example.com"},
		})
	}
	if u.wants != nil || s.happens(0.12) {
		items = append(items, custom("paywall_viewed"))
	}
	if err := s.send(tx, *u, at, items); err != nil {
		return err
	}
	return s.mayBuy(tx, u, at, 0.45)
}

// comeBack stores few visits with more than their ping, which is all that retention needs.
func (s *story) comeBack(tx *storage.Tx, u user, at storage.Time) error {
	if link := s.links[newsletter]; u.campaign.app == newsletter.app && s.happens(0.05) {
		s.opens = append(s.opens, activity.Open{
			ID: storage.NewID(), AccountID: s.AccountID, CreatedAt: at, LinkSeq: link.Seq, Slug: link.Slug,
			DeviceID: u.launch.Report.DeviceID, InstallID: u.installID,
			AppVersion: s.versionAt(at), OS: u.device.os, IPHash: u.launch.Network.IPHash,
		})
	}
	if err := s.ping(tx, u, at); err != nil || !s.happens(0.1) {
		return err
	}
	return s.send(tx, u, at, append(s.views(), custom(*actions.pick(s.chance))))
}

func (s *story) ping(tx *storage.Tx, u user, at storage.Time) error {
	return activity.AddPing(tx, activity.Ping{
		AccountID: s.AccountID, Received: at, DeviceID: u.launch.Report.DeviceID, AppVersion: s.versionAt(at), OS: u.device.os,
	})
}

func custom(name storage.Text) ingest.Item {
	return ingest.Item{Report: activity.EventReport{Type: activity.Custom, Name: name}}
}

func (s *story) views() (items []ingest.Item) {
	for _, screen := range screens[:1+s.chance.IntN(len(screens))] {
		items = append(items, ingest.Item{Report: activity.EventReport{Type: activity.ScreenView, Name: screen}})
	}
	return items
}

// send reports one session, which ends at the time.
func (s *story) send(tx *storage.Tx, u user, at storage.Time, items []ingest.Item) error {
	session := s.id("session-")
	for i := range items {
		sent := &items[i].Report
		sent.ID, sent.ClientEventID = storage.NewID(), s.id("event-")
		sent.SessionID, sent.CustomerID = session, u.customerID
		sent.ClientTimestamp = storage.Text(at.Add(time.Duration(i-len(items)) * 5 * time.Second).String())
	}
	return ingest.ApplyBatch(tx, ingest.Batch{
		AccountID: s.AccountID, Received: at, Items: items, DeviceID: u.launch.Report.DeviceID,
		InstallID: u.installID, IPRaw: u.launch.Network.IPRaw, SDKName: sdkName, SDKVersion: sdkVersion,
	})
}
