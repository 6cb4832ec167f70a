package taps_test

import (
	"net/http"
	"strings"
	"testing"

	"tapline/testenv/apitest"
)

const (
	appleFile   = "/.well-known/apple-app-site-association"
	androidFile = "/.well-known/assetlinks.json"
)

func TestAnAccountsAssociationFiles(t *testing.T) {
	t.Parallel()
	s := start(t)
	s.NewAccount("empty")
	apple := s.visitor.Get(appleFile).Want(http.StatusOK).
		Has("applinks", `{"apps":[],"details":[{"appIDs":["ABCDE12345.com.orchard.app"],"components":[{"/":"/*"}]}]}`).
		Has("webcredentials.apps", `["ABCDE12345.com.orchard.app"]`)
	if apple.Header.Get("X-Subdomain") != "orchard" || apple.Header.Get("Access-Control-Allow-Origin") != "*" {
		t.Errorf("headers: %v", apple.Header)
	}
	s.Visitor().Get(androidFile+"?u=orchard").Want(http.StatusOK).
		Has("0.target", `{"namespace":"android_app","package_name":"com.orchard.app","sha256_cert_fingerprints":[]}`)
	s.visitor.With("Host", "links.example").Get(appleFile).WantError(http.StatusBadRequest, "invalid_request")
	s.visitor.Get(appleFile+"?u=empty").WantError(http.StatusNotFound, "not_found")
	s.visitor.Get(androidFile+"?u=nobody").WantError(http.StatusNotFound, "not_found")
}

func TestTheBaseHostListsEveryAccountsApps(t *testing.T) {
	t.Parallel()
	s := start(t, "LINK_URL_MODE=path")
	s.NewAccount("farm").Owner.Post("apps", strings.ReplaceAll(apitest.App, "orchard", "farm")).Want(http.StatusCreated)
	s.Visitor().Get(appleFile).Want(http.StatusOK).Has("webcredentials.apps", "[]").
		Has("applinks.details.0.components", `[{"/":"/r/orchard/*"}]`).
		Has("applinks.details.1", `{"appIDs":["ABCDE12345.com.farm.app"],"components":[{"/":"/r/farm/*"}]}`)
	s.Visitor().Get(androidFile).Want(http.StatusOK).Has("1.target.package_name", "com.farm.app")
}
