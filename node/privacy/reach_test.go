package privacy_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"tapline/storage/privacy"
	"tapline/storage/retention"
	"tapline/testenv"
	"tapline/testenv/apitest"
)

func (w world) withInviteLink() world {
	w.Owner.Post("links", `{"slug":"invite","target":"https://example.com/","forward_query":true}`).Want(201)
	return w
}

func TestAReferrerWhoIsOnlyALinksParameterIsErasedUntilSheComesBack(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	w := start(t).withInviteLink()
	other := w.withAccount("other").withInviteLink()
	tap := w.tap("203.0.113.1", "invite?dec_referrer=alice&dec_campaign=spring")
	w.tap("203.0.113.2", "invite?dec_referrer=alice2")
	other.tap("203.0.113.3", "invite?dec_referrer=alice")
	w.Owner.Delete("customers/alice").Want(ok).Has("deleted.customer", 0).Has("deleted.mentions", 1)
	w.want(1, `clicks WHERE link_params = '{"campaign":"spring"}' AND ip_raw IS NOT NULL`)
	w.want(2, `clicks WHERE link_params ->> 'referrer' IS NOT NULL`)

	w.signUp("203.0.113.1", tap, "bobs-phone", "bob")
	w.Advance(30 * retention.Day)
	w.RunJob("sweep")
	w.signUp("203.0.113.4", w.tap("203.0.113.4", "invite?dec_referrer=alice"), "cyds-phone", "cyd")
	w.want(0, `referrals`)

	w.identify("her-new-phone", "alice")
	w.Settle()
	w.signUp("203.0.113.5", w.tap("203.0.113.5", "invite?dec_referrer=alice"), "dees-phone", "dee")
	w.want(1, `referrals WHERE referrer_customer_id = 'alice' AND referee_customer_id = 'dee'`)
}

func TestATapThatAnErasureHasYetToReachMakesNoReferral(t *testing.T) {
	w := start(t).withInviteLink()
	tap := w.tap("203.0.113.1", "invite?dec_referrer=alice")
	w.Owner.Delete("customers/alice").Want(ok)
	w.Exec(`UPDATE clicks SET link_params = '{"referrer":"alice"}'`)
	w.signUp("203.0.113.1", tap, "bobs-phone", "bob")
	w.want(0, `referrals`)
}

func TestUncreditedTapsGoOnlyFromAnAddressThatIsThePersonsOwn(t *testing.T) {
	w := start(t).withInviteLink()
	const home, office, crowd, carrier = "203.0.113.1", "203.0.113.2", "203.0.113.3", "203.0.113.4"
	w.tap(home, "invite?tap=too-early")
	w.Advance(25 * time.Hour)
	w.Visitor().With("User-Agent", apitest.IPhone).With("X-Forwarded-For", home).Get("/r/acme/invite?tap=partner")
	for range 20 {
		w.tap(crowd, "invite?tap=crowd")
	}
	for _, address := range []string{home, office, crowd, carrier} {
		w.tap(address, "invite?tap="+address)
		network := map[bool]string{true: "cellular", false: "wifi"}[address == carrier]
		w.SDK.With("X-Forwarded-For", address).Post("app-installs", object{
			"os": "android", "device_id": "phone", "connectivity_type": network, "install_referrer": w.tap(address, "invite").Referrer(),
		}).Want(ok).Has("matched", true)
	}
	w.signUp(office, w.tap(office, "invite"), "colleagues-phone", "colleague")

	w.Owner.Delete("devices/phone").Want(ok).Has("deleted.clicks_blanked", 5)
	w.want(0, `clicks WHERE forwarded_query ->> 'tap' = '`+home+`'`)
	w.want(25, `clicks WHERE forwarded_query IS NOT NULL`)
}

func TestATapWithHerEmailIsHersUnlessAnotherHasAClaimToIt(t *testing.T) {
	w := start(t).withInviteLink()
	w.identify("her-phone", "alice")
	email := url.QueryEscape("someone@example.com")
	w.tap("203.0.113.1", "invite?email="+email)
	w.tap("203.0.113.2", "invite?referrer_email="+email)
	passedOn := w.tap("203.0.113.3", "invite?email="+email)
	w.signUp("203.0.113.3", passedOn, "bobs-phone", "bob")
	w.Owner.Delete("customers/alice").Want(ok).Has("deleted.mentions", 3).Has("deleted.clicks_blanked", 1)
	w.want(0, `clicks WHERE instr(forwarded_query, '@') OR ip_raw = '203.0.113.1'`)
}

func TestAnErasureEndsOnlyTheExportsThatCouldHoldThePerson(t *testing.T) {
	testenv.Slow(t, "waits for real timers")
	w := start(t, "EXPORT_STREAM_MAX_ROWS=0").withInviteLink()
	w.install("earlier-phone")
	w.tap("203.0.113.1", "invite")
	w.Settle()
	madeBefore, _ := w.export("data=installs")
	w.Advance(2 * retention.Day)
	w.install("phone")
	w.tap("203.0.113.1", "invite")
	w.send("another-phone", object{"type": "custom", "event_name": "played"})
	w.Settle()
	daysAgo := func(days int) string { return w.Now().UTC().AddDate(0, 0, -days).Format(time.DateOnly) }
	want := map[string]string{madeBefore: "done"}
	for query, status := range map[string]string{
		"data=installs": "expired", "data=clicks": "expired", "data=clicks&link=pears": "expired", "data=opens": "expired",
		"data=events": "done", "data=clicks&link=invite": "done",
		"data=installs&start=" + daysAgo(3) + "&end=" + daysAgo(1): "done",
	} {
		job, _ := w.export(query)
		want[job] = status
	}
	w.Owner.Delete("devices/unknown").Want(ok)
	w.Owner.Delete("customers/unknown").Want(ok)
	w.want(0, `export_jobs WHERE status != 'done'`)

	w.Owner.Delete("devices/phone").Want(ok)
	for job, status := range want {
		w.Owner.Get(job).Has("status", status)
	}
}

func TestARestoreErasesMentionsAgain(t *testing.T) {
	earlier, newest := start(t).withInviteLink(), newWorld(t)
	earlier.identify("phone", "bob")
	earlier.tap("203.0.113.1", "invite?dec_referrer=alice&friend=someone@example.com")
	earlier.Settle()
	for _, customer := range strings.Fields("alice bob") {
		newest.Owner.Delete("customers/" + customer).Want(ok)
	}
	if _, err := privacy.Repeat(t.Context(), earlier.Tables, earlier.DB, newest.DB.Reader(t.Context())); err != nil {
		t.Fatal(err)
	}
	earlier.wantGone("alice", "someone@example.com")
	earlier.want(1, fmt.Sprintf(`clicks WHERE user_id = %d AND ip_raw IS NOT NULL`, earlier.ID))
}
