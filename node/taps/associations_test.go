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
	s.visitor.Get(androidFile).WantError(http.StatusNotFound, "not_found")
	s.owner.Post("apps", `{"name":"Unsigned","android_package":"com.orchard.unsigned","ios_bundle_id":"com.orchard.teamless"}`).Want(http.StatusCreated)
	s.owner.Put("apps/"+s.app, apitest.Signed).Want(http.StatusOK)
	for _, file := range associationFiles {
		if body := s.visitor.Get(file).Body; strings.Contains(body, "unsigned") || strings.Contains(body, "teamless") {
			t.Errorf("%s lists an app that cannot be verified: %s", file, body)
		}
	}
	s.Visitor().Get(androidFile+"?u=orchard").Want(http.StatusOK).
		Has("0.target", `{"namespace":"android_app","package_name":"com.orchard.app","sha256_cert_fingerprints":["`+apitest.Fingerprint+`"]}`)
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
	s.SignApps()
	s.Visitor().Get(androidFile).Want(http.StatusOK).Has("1.target.package_name", "com.farm.app")
}
