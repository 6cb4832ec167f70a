package links_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/links"
	"tapline/testenv/apitest"
	"tapline/testenv/pagetest"
	"tapline/testenv/reporttest"
)

const (
	abTest  = "links/pears/ab-test"
	twoArms = `{"name":"A","percent":50,"target":"https://a.example"},{"name":"B","percent":50,"target":"https://b.example"}`
)

// experiment is an orchard whose link pears has rules.
type experiment struct {
	reporttest.Orchard
	seq  int64
	taps int
}

func startExperiment(t *testing.T, rules string, settings ...string) *experiment {
	t.Parallel()
	o := &experiment{Orchard: reporttest.Start(t, settings...)}
	o.seq = o.Link("pears").Seq
	o.setRules(rules)
	return o
}

func (o *experiment) setRules(rules string) {
	o.Settle()
	o.Owner.Put("links/pears", `{"target":"https://own.example","routing_rules":[`+rules+`]}`).Want(http.StatusOK)
}

// tap delivers taps that met a rule, each from an address of its own unless one is named.
func (o *experiment) tap(count int, rule, country storage.Text, address string) (ids []string) {
	for range count {
		o.taps++
		at := storage.At(o.Clock())
		tap := clicks.Tap{
			ID: o.ClickIDs.New(o.ID, at), AccountID: o.ID, ClickedAt: at, LinkSeq: o.seq, LinkSlug: "pears",
			LinkKind: links.Permanent, Source: clicks.Web, DeviceType: clicks.Android, RoutingRule: rule,
		}
		tap.Country, tap.IPHash = country, fmt.Appendf(nil, "%s%08d", address, o.taps)[:8]
		o.Check(ingest.Taps.Append(o.Outbox, &tap))
		ids = append(ids, tap.ID)
	}
	return ids
}

func (o *experiment) install(taps []string) {
	for _, id := range taps {
		o.Install("phone-"+id, id)
	}
}

// want checks the status, and each arm as name|clicks|installs|installers.
func (o *experiment) want(status string, arms ...string) apitest.Response {
	o.T.Helper()
	o.Settle()
	result := o.Owner.Get(abTest).Want(http.StatusOK).Has("status", status)
	var read struct {
		Arms []struct {
			Name                         string
			Clicks, Installs, Installers int
		}
	}
	result.Decode(&read)
	var got []string
	for _, arm := range read.Arms {
		got = append(got, fmt.Sprint(arm.Name, "|", arm.Clicks, "|", arm.Installs, "|", arm.Installers))
	}
	if fmt.Sprint(got) != fmt.Sprint(arms) {
		o.T.Errorf("got the arms %q, want %q", got, arms)
	}
	return result
}

func (o *experiment) leadsTo(country string, wanted string) {
	o.T.Helper()
	for i := range 12 {
		o.Owner.With("X-Forwarded-For", fmt.Sprint("198.51.100.", i)).Get("resolve/orchard/pears?language="+country).Has("target", wanted)
	}
}

func TestATestIsTooEarlyUntilItIsWonAndThenEnds(t *testing.T) {
	o := startExperiment(t, twoArms)
	o.want("too_early", "A|0|0|0", "B|0|0|0").Has("arms.0.conversion", "null")
	o.install(o.tap(50, "A", "", "")[:1])
	o.install(o.tap(50, "B", "", "")[:16])
	o.want("too_early", "A|50|1|0", "B|50|16|0").Has("arms.1.conversion", 32).Has("winner", "null")
	o.Owner.Post(abTest+"/end", `{}`).Want(http.StatusConflict)

	o.Advance(25 * time.Hour)
	o.Owner.Put("links/pears", `{"label":"Poster"}`).Want(http.StatusOK)
	o.want("decided", "A|50|1|1", "B|50|16|16").Has("winner", "B")
	page := pagetest.Enter(t, o.Node, auth.Recipient{Username: "orchard"}).Get("/dashboard/orchard/" + abTest)
	if !strings.Contains(page.Body, `value="B">End the test on the winner`) || !strings.Contains(page.Body, "32.00%") {
		t.Errorf("the page lacks the winner:\n%s", page.Body)
	}

	o.Owner.Post(abTest+"/end", `{}`).Want(http.StatusOK).Has("routing_rules", `[{"name":"B","percent":100,"target":"https://b.example"}]`)
	o.leadsTo("en", "https://b.example")
	o.Owner.Get(abTest).Want(http.StatusNotFound)
	o.WantRows("target", "audit_events WHERE action = 'link.test_ended' AND instr(changes, '\"B\"')", "pears")
}

func TestOneAddressCannotWinATest(t *testing.T) {
	o := startExperiment(t, twoArms)
	o.install(o.tap(50, "A", "", "")[:1])
	o.install(o.tap(50, "B", "", "an office")[:16])
	o.Advance(25 * time.Hour)
	o.want("too_early", "A|50|1|1", "B|50|16|1").Has("arms.1.conversion_low", 0)
}

func TestATestCountsOnlyTheTapsOfItsPresentRules(t *testing.T) {
	o := startExperiment(t, twoArms)
	earlier := o.tap(3, "B", "", "")
	o.install(earlier[:1])
	stale := o.want("too_early", "A|0|0|0", "B|3|1|0").Field("version")

	o.setRules(`{"name":"B","percent":20,"ends_at":"2030-03-13","target":"https://b.example"}`)
	o.want("too_early", "B|0|0|0", "(none)|0|0|0").Has("since", "2030-03-12T15:15:00.000Z")
	o.Owner.Post(abTest+"/end", `{"arm":"B","version":"`+stale+`"}`).Want(http.StatusConflict)
	o.Owner.Post(abTest+"/end", `{"arm":"A"}`).WantInvalid("arm")
	o.Advance(time.Hour)
	o.install(earlier[1:])
	late := o.tap(2, "B", "", "")
	o.install(o.tap(4, "", "", "")[:1])

	o.Advance(25 * time.Hour)
	o.install(late[:1])
	o.install(o.tap(5, "", "", "")[:2])
	o.want("too_early", "B|2|1|1", "(none)|4|1|1")
	o.Owner.Post(abTest+"/end", `{"arm":"B"}`).Want(http.StatusOK)
	o.leadsTo("en", "https://b.example")
}

func TestTheRestAreThoseWhoMeetTheArmsConditions(t *testing.T) {
	const first, last = `{"name":"first","languages":["de"],"target":"https://de.example"}`,
		`{"name":"last","languages":["fr"],"target":"https://fr.example"}`
	o := startExperiment(t, first+`,{"name":"B","percent":50,"countries":["CH"],"target":"https://b.example"},`+last)
	for _, rule := range []storage.Text{"first", "B", "last", ""} {
		o.install(o.tap(2, rule, "CH", "")[:1])
	}
	o.install(o.tap(3, "", "US", ""))
	o.Advance(25 * time.Hour)
	o.want("too_early", "B|2|1|1", "(none)|4|2|2")
	o.Owner.Post(abTest+"/end", `{"arm":"(none)"}`).Want(http.StatusOK).Has("routing_rules", "["+first+","+last+"]")

	o.setRules(first + `,{"name":"B","percent":50,"languages":["it"],"target":"https://b.example"}`)
	o.Owner.Post(abTest+"/end", `{"arm":"B"}`).Want(http.StatusOK)
	for language, target := range map[string]string{"de": "de", "it": "b", "en": "own"} {
		o.leadsTo(language, "https://"+target+".example")
	}

	for _, unfair := range []string{
		strings.Replace(twoArms, `"name":"B"`, `"name":"B","platforms":["ios"]`, 1),
		strings.Replace(twoArms, `},{`, `},`+first+`,{`, 1),
		`{"name":"B","percent":50,"platforms":["ipad"],"target":"https://b.example"}`,
	} {
		o.setRules(unfair)
		o.Owner.Get(abTest).Has("status", "not_comparable")
		o.Owner.Post(abTest+"/end", `{"arm":"B"}`).Want(http.StatusConflict)
	}
}

func TestAnInstallIsInATestByItsTapsCountry(t *testing.T) {
	o := startExperiment(t, `{"name":"B","percent":50,"countries":["CH"],"target":"https://b.example"}`)
	o.install(o.tap(2, "B", "CH", ""))
	o.install(o.tap(3, "", "US", ""))
	o.Settle()
	o.Exec(`UPDATE app_installs SET country = iif(matched_click_id IN (SELECT id FROM clicks WHERE country = 'CH'), 'DE', 'CH')`)
	o.Advance(25 * time.Hour)
	o.want("too_early", "B|2|2|2", "(none)|0|0|0")
}

func TestATestLeavesOutItsSweptDays(t *testing.T) {
	o := startExperiment(t, twoArms, "RETENTION_DAYS=7")
	o.install(o.tap(3, "A", "", "")[:2])
	o.Advance(9 * 24 * time.Hour)
	o.install(o.tap(2, "B", "", "")[:1])
	o.Run("rollups")
	o.Run("sweep")
	o.want("too_early", "A|0|0|0", "B|2|1|0").Has("swept_days", 3).Has("since", "2030-03-15T00:00:00.000Z")
}
