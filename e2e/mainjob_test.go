package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"tapline/e2e/harness"
)

func launchWithReferrer(device, referrer string) string {
	return fmt.Sprintf(`{"os":"android","device_id":%q,"install_referrer":%q}`, device, referrer)
}

func TestATapBecomesAnInstallWhicheverNodeTakesEachStep(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3)
	account := c.Seed()
	const assignments = 3 * 3 * 3
	for i := range assignments {
		creator, tapped, launched := c.Nodes[i%3], c.Nodes[i/3%3], c.Nodes[i/9]
		slug := fmt.Sprint("link", i)
		creator.Client(account.APIKey).Post("links", fmt.Sprintf(`{"slug":%q,"metadata":{"round":%d}}`, slug, i)).Want(http.StatusCreated)

		tap := tapped.Phone().Get("/r/orchard/" + slug)
		tags, err := url.ParseQuery(tap.Referrer())
		if err != nil || !strings.HasPrefix(tap.Header.Get("Location"), "https://play.google.com/") ||
			tags.Get("dtg_click") == "" || tags.Get("dtg_l") != "orchard/"+slug {
			t.Fatalf("the tap led to %s", tap.Header.Get("Location"))
		}

		launched.Client(account.SDKKey).Post("app-installs", launchWithReferrer("device-"+slug, tap.Referrer())).Want(http.StatusOK).
			Has("matched", true).Has("match_confidence", "guaranteed").Has("link.slug", slug).Has("link.metadata.round", i)
	}
	c.Verify()
	c.WantCount(assignments, `SELECT count(*) FROM clicks`)
	c.WantCount(assignments, `SELECT count(*) FROM links WHERE click_count = 1`)
	c.WantCount(assignments, `SELECT count(*) FROM app_installs JOIN clicks ON clicks.id = matched_click_id`)
}

func TestOneClickCreditsOneOfTwentyRacingInstalls(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3)
	account := c.Seed()
	referrer := c.Nodes[1].Phone().Get(harness.LinkPath).Referrer()

	var credited atomic.Int64
	var launches sync.WaitGroup
	for i := range 20 {
		launches.Go(func() {
			sdk := c.Nodes[i%3].Client(account.SDKKey)
			verdict, err := sdk.Try(t.Context(), http.MethodPost, "app-installs", launchWithReferrer(fmt.Sprint("device-", i), referrer))
			if err != nil || verdict.Status != http.StatusOK {
				t.Errorf("install %d: %v %s", i, err, verdict.Body)
			} else if verdict.Field("matched") == "true" {
				credited.Add(1)
			}
		})
	}
	launches.Wait()
	if credited.Load() != 1 {
		t.Errorf("%d installs were told that they matched", credited.Load())
	}
	c.Verify()
	c.WantCount(20, `SELECT count(*) FROM app_installs`)
	c.WantCount(1, `SELECT count(*) FROM app_installs WHERE matched`)
	c.WantCount(1, `SELECT click_count FROM links`)
}
