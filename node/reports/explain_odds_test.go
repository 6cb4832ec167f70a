package reports_test

import (
	"net/http"
	"strings"
	"testing"

	"tapline/testenv/apitest"
	"tapline/testenv/pagetest"
)

func TestAStoredVerdictIsExplainedByWhatDecidedIt(t *testing.T) {
	const (
		// As the release that decided by points wrote it.
		points = `"method":"fingerprint","window_hours":2,"candidates":2,"gap":25,
			"best":{"click_id":"TAP","slug":"pears","score":35,"low_entropy":true,"unscored":{"os_minor":"agree"},"signals":{
				"asn":{"result":"agree","points":10},"language":{"result":"agree","points":10},"model":{"result":"missing","points":0},
				"os_major":{"result":"agree","points":15},"screen":{"result":"missing","points":0}}},
			"runner_up":{"click_id":"gone","slug":"plums","score":10,"signals":{"language":{"result":"agree","points":10}}}`
		odds = `"method":"fingerprint","window_hours":24,"no_tap_probability":0.004,"crowd":1200,"learned_from":3400,
			"best":{"click_id":"TAP","slug":"pears","timing":31.4,"signals":{"model":{"result":"missing"},
				"os_major":{"result":"agree","factor":2.54},"language":{"result":"agree","factor":1.02},
				"locale":{"result":"mismatch","factor":0.125}}},
			"runner_up":{"click_id":"gone","slug":"plums","score":12,"signals":{}}`
	)
	n, account, owner := pagetest.Orchard(t)
	tap := n.Visitor().With("User-Agent", apitest.IPhone).Get("/r/orchard/pears")
	tap.Want(http.StatusFound)
	n.Settle()
	id := account.SDK.Post("app-installs", object{"os": "ios", "os_version": "18.1"}).Want(http.StatusOK).Field("install_id")
	clickID := n.Lines("id", "clicks")[0]

	for name, c := range map[string]struct {
		details     string
		matched     bool
		says, omits []string
	}{
		"a credit by points": {details: points, matched: true, omits: []string{"likely"},
			says: []string{"no other comes close", "scored 35 and the next 10", "credit took 15", "35 points", "Agrees +15"}},
		"a tie by points": {details: points + `,"reason":"ambiguous"`, omits: []string{"likely"},
			says: []string{"fit about equally well", "The verdict gave it 35 points."}},
		"a credit": {details: odds + `,"probability":0.874`, matched: true, omits: []string{" points", "the language agrees"},
			says: []string{
				"makes this link 87% likely", "pears is 87% likely to have brought the install, and plums 12%",
				"That none did is under 1% likely", "Credit takes 80%, and routing 40%",
				"before (×31), the OS version agrees (×2.5).", "Against it: the region differs (÷8).",
				"at the address: 1,200", "learned from: 3,400",
			}},
		"no certainty": {details: odds + `,"probability":1`, matched: true, says: []string{"this link over 99% likely"}},
		"just short of credit": {details: odds + `,"probability":0.7999,"reason":"weak_match"`,
			says: []string{"79% likely, which is too little for credit", "The verdict gave it 79%."}},
		"only the address": {details: odds + `,"probability":0.9,"reason":"weak_match"`,
			says: []string{"90% likely, but nothing in it agrees"}, omits: []string{"too little"}},
		"a stranger's tap": {details: odds + `,"probability":0.07,"reason":"mismatch"`,
			says: []string{"probably someone else", "its link is 7% likely"}},
		"a wrong shadow": {details: odds + `,"method":"clipboard","shadow":{"probability":0.55,"same_link":false}`, matched: true,
			says: []string{"the match is certain", "another link first, at 55%"}, omits: []string{"For the best tap"}},
	} {
		t.Log(name)
		n.Exec(`UPDATE app_installs SET match_details = ?1, matched = ?2, matched_click_id = iif(?2, ?3, NULL)`,
			"{"+strings.ReplaceAll(c.details, "TAP", clickID)+"}", c.matched, clickID)
		owner.Get("/dashboard/orchard/installs/"+id).Says(http.StatusOK, c.says...).Omits(c.omits...)
	}
}

func TestAFrozenVersionIsShownAsTheTapHadIt(t *testing.T) {
	const webView = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_7 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
	n, account, owner := pagetest.Orchard(t)
	n.Visitor().With("User-Agent", webView).Get("/r/orchard/pears")
	n.Settle()
	id := account.SDK.Post("app-installs", object{"os": "ios", "os_version": "18.6"}).Want(http.StatusOK).Field("install_id")
	owner.Get("/dashboard/orchard/installs/"+id).
		Says(http.StatusOK, "18.7, or 26 and later", "the frozen iOS version differs").Omits("18.6, 18.7")
}
