package exports_test

import (
	"net/http"
	"testing"

	"tapline/node/frame/ui"
	"tapline/testenv/pagetest"
)

func TestExportPage(t *testing.T) {
	_, account, owner := pagetest.Orchard(t)
	path := ui.AccountPath(account.Username, "settings", "exports")
	owner.Post(path, "data", "clicks").Says(http.StatusOK, "id,clicked_at,link_slug")
	owner.Post(path, "data", "clicks", "start", "soon").Marks("start")
}
