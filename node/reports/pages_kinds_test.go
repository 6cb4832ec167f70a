package reports_test

import (
	"net/http"
	"testing"

	"tapline/testenv/pagetest"
)

func TestPagesCallAnInstallFirstOnlyIfTheFiguresDo(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	for _, c := range []struct {
		device, state, kind, note string
		firstInstalls             string // so far
	}{
		{"one", "install", "First install", "", "1"},
		{"one", "install", "Reinstall", " · reinstall", "1"},
		{"one", "update", "Update", " · update", "1"},
		{"two", "reinstall", "Reinstall", " · reinstall", "1"},
		{"three", "update", "Update", " · update", "1"},
		{"four", "install", "First install", "", "2"},
	} {
		launch := map[string]any{"device_id": c.device, "os": "android", "app_version": "7", "install_state": c.state}
		id := account.SDK.Post("app-installs", launch).Want(http.StatusOK).Field("install_id")
		n.Settle()
		owner.Get("/dashboard/orchard/installs/"+id).Says(http.StatusOK, "Kind<dd>"+c.kind)
		owner.Get("/dashboard/orchard/installs?q="+id).Says(http.StatusOK, "app 7"+c.note+"</small>")
		if got := account.Owner.Get("analytics?group_by=none").Field("data.0.installs"); got != c.firstInstalls {
			t.Errorf("%+v: the figures have %s first installs", c, got)
		}
	}
}
