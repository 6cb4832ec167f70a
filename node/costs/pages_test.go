package costs_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"tapline/node/frame/auth"
	"tapline/storage/accounts"
	"tapline/testenv"
	"tapline/testenv/browser"
	"tapline/testenv/pagetest"
)

const page = "/dashboard/orchard/costs"

func TestACostIsEnteredMappedAndDeleted(t *testing.T) {
	n, a, owner := pagetest.Orchard(t)
	enter := func(cost string) pagetest.Page {
		return owner.Post(page+"/new", "network", "Podcast", "campaign", "<b>Show & tell", "date", daysAgo(n, 1), "cost", cost)
	}
	enter("1,234").Marks("cost")
	enter("$5").Marks("currency")
	enter("1.234,50").Follow().Says(http.StatusOK, "Stored 1234.5 EUR", "No match").Omits("<b>Show")
	enter("€20").Follow().Says(http.StatusOK, "That replaced 1234.5 EUR")

	owner.Get(page+"?map=%3Cb%3EShow+%26+tell&network=podcast").Form("/map").Set("campaign", "show").Send().Follow().
		Says(http.StatusOK, "mapped to show")
	wantReported(t, n, a.ID, "show 20")
	// The Campaigns screen knows it by what it counts under now.
	owner.Get(page+"?map=show&network=podcast").Form("/map").Set("campaign", "tell").Send()
	wantReported(t, n, a.ID, "tell 20")

	viewer, _ := pagetest.Teammate(t, n, a.ID, "viewer@example.com", accounts.Viewer)
	viewer.Get(page+"?map=tell").Says(http.StatusOK, "€20.00").Omits("Map it", "Unmap", "Upload an export")
	owner.Get(page).Form("/unmap").Send()
	wantReported(t, n, a.ID, "<b>Show & tell 20")
	owner.Get(page+"/delete?network=podcast").Form("/delete").Send().Follow().Says(http.StatusOK, "Deleted 20 EUR")
	wantReported(t, n, a.ID, "")
}

func TestAnUploadAsksForWhatItsFileLacks(t *testing.T) {
	n, a, _ := pagetest.Orchard(t)
	chromium, path := browser.Start(t), filepath.Join(t.TempDir(), "report.csv")
	const export = "Campaign name,Cost,Clicks (destination),Currency\n" +
		"Spring sale for returning customers in Germany and Austria,1250.5,31,EUR\nDuets,80,2,EUR\nTotal of 2 results,1330.5,33,EUR\n"
	if err := os.WriteFile(path, []byte(export), 0o600); err != nil {
		t.Fatal(err)
	}
	a.Owner.Post("costs?network=tiktok&currency=USD", "Date,Campaign,Cost\n"+daysAgo(n, 2)+",Duets,9\n"+daysAgo(n, 2)+",Stitches,40")
	browser.OnEachScreen(t, chromium, func(tab browser.Camera) {
		says := func(text string) {
			tab.WaitFor(`document.readyState === "complete" && document.body.innerText.includes("` + text + `")`)
		}
		tab.Visit(testenv.Must(n.Accounts.NewLoginLink(t.Context(), auth.Recipient{Username: "orchard"})).URL)
		tab.Visit(n.Hosts.Web + page)
		tab.Do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path}))
		tab.Click("form[enctype] button")
		says("does not say which days")
		tab.Look("costs-lacking")
		tab.Eval(`upload.elements.from.value = "` + daysAgo(n, 7) + `", upload.elements.to.value = "` + daysAgo(n, 1) + `"`)
		tab.Click("#upload footer button")
		says("to be replaced")
		tab.Look("costs-preview")
		tab.Click("button[name=confirm]")
		says("Stored 1330.5 EUR")
		tab.Visit(n.Hosts.Web + page + "?map=Duets&network=tiktok")
		tab.Look("costs-map")
	})
	wantReported(t, n, a.ID, "Duets 80, Spring sale for returning customers in Germany and Austria 1250.5, Stitches 0+40USD")
}
