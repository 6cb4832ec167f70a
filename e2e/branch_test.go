package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"tapline/e2e/harness"
	"tapline/testenv/branchtest"
)

func TestACutOffNodeKeepsBranchsOpensAndPurchases(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3)
	keys := c.Seed()
	primary := c.Primary()
	cutOff := c.Others(primary)[0]
	phone := branchtest.Android(cutOff.Client(keys.SDKKey), "phone")
	phone.Launch()
	link := primary.Client(keys.APIKey).Get("links/pears").Field("url")
	c.Partition(cutOff)

	if params := phone.Open(link).Params; params["fruit"] != "pear" {
		t.Errorf("with no primary a link gave %v", params)
	}
	phone.Purchase(1, "EUR", "kept")
	phone.Client.URL = primary.URL
	phone.Purchase(2, "EUR", "ahead of its open")

	stranger := branchtest.IPhone(cutOff.Client(keys.SDKKey), "stranger")
	install, sent := stranger.LaunchRequest(), time.Now()
	stranger.Send(install).Want(http.StatusServiceUnavailable)
	if took := time.Since(sent); took > 9*time.Second {
		t.Errorf("an install waited %s, as a command does, and not the 4 s that the SDKs allow for", took)
	}
	existing := branchtest.IPhone(cutOff.Client(keys.SDKKey), "existing")
	existing.Token = "1234567890123456789"
	existing.Launch().Has("randomized_bundle_token", "1234567890123456789")
	primary.Client(keys.APIKey).Get("analytics?event=revenue&group_by=link").Has("data.0.revenue", 2)

	c.Heal()
	c.Verify()
	stranger.Start(install.Retried())
	existing.Launch()
	c.Verify()
	c.WantCount(3, `SELECT count(*) FROM app_installs`)
	primary.Client(keys.APIKey).Get("analytics?event=revenue&group_by=link&link=pears").Has("data.0.revenue", 3)
}

func TestANodeThatIsNotReadyRefusesInBranchsShape(t *testing.T) {
	t.Parallel()
	n := harness.Prepare(t, 3).Nodes[0]
	n.Start()
	phone := branchtest.IPhone(n.Client("dtg_pub_"+strings.Repeat("0", 32)), "phone")
	phone.Send(phone.LaunchRequest()).Want(http.StatusServiceUnavailable)
}
