package taps_test

import (
	"compress/gzip"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tapline/node/operator"
	"tapline/testenv"
	"tapline/testenv/apitest"
)

const places = `SELECT concat_ws('|', country, region, city, asn, as_org) FROM clicks ORDER BY seq`

func TestTapsAreLocated(t *testing.T) {
	t.Parallel()
	s := start(t, "GEO_DB="+testenv.Sample(t, "GeoLite2-City-Test.mmdb"), "ASN_DB="+testenv.Sample(t, "GeoLite2-ASN-Test.mmdb"))
	s.link("menu", object{"fallback_url": "https://shop.example/", "routing_rules": []object{{"countries": []string{"se"}, "fallback_url": "https://shop.example/se"}}})
	wantRedirect(t, s.laptop.With("X-Forwarded-For", "89.160.20.112").Get("/menu"), "https://shop.example/se")
	for _, address := range []string{"216.160.83.56", "2001:480::1", "192.0.2.1"} {
		wantRedirect(t, s.laptop.With("X-Forwarded-For", address).Get("/menu"), "https://shop.example/")
	}
	s.wantRows(t, places, "SE|E|Linköping|29518|Bredband2 AB US|WA|Milton|209 US|CA|San Diego ")
}

func TestDBIPIsDownloadedAndStatusSaysWhatIsMissing(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	t.Parallel()
	city, err := os.ReadFile(testenv.Sample(t, "GeoLite2-City-Test.mmdb"))
	if err != nil {
		t.Fatal(err)
	}
	dbip := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, "/dbip-city-lite-") {
			http.NotFound(w, r)
			return
		}
		packer := gzip.NewWriter(w)
		defer packer.Close()
		_, _ = packer.Write(city)
	}))
	defer dbip.Close()
	s := start(t, "DBIP_URL="+dbip.URL)
	apitest.Eventually(t, "the download", func() bool { return s.Geo.Status().Error != "" && s.Geo.Status().Places != nil })
	s.shop("menu")
	s.laptop.With("X-Forwarded-For", "89.160.20.112").Get("/menu").Want(http.StatusFound)
	s.wantRows(t, places, "SE|E|Linköping")
	if lines := s.Monitor.Status(t.Context()).Lines; !slices.ContainsFunc(lines, func(line operator.StatusLine) bool {
		return strings.Contains(line.Text, "missing ASN") && strings.Contains(line.Text, "https://db-ip.com")
	}) {
		t.Errorf("status: %v", lines)
	}
}

func TestAGeoFileCanBeOverwrittenWhileTapsAreAnswered(t *testing.T) {
	testenv.Slow(t, "waits for real timers")
	t.Parallel()
	city, err := os.ReadFile(testenv.Sample(t, "GeoLite2-City-Test.mmdb"))
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "city.mmdb")
	write := func(content []byte) {
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(city)
	s := start(t, "GEO_DB="+path)
	s.shop("menu")

	write(nil)
	s.laptop.With("X-Forwarded-For", "89.160.20.112").Get("/menu").Want(http.StatusFound)
	s.wantRows(t, places, "SE|E|Linköping")
	apitest.Eventually(t, "status to name the file", func() bool {
		return strings.Contains(s.Monitor.Status(t.Context()).Geo.Error, path+": it is incomplete")
	})
	write(city)
	apitest.Eventually(t, "the whole file to be taken up", func() bool { return s.Geo.Status().Error == "" })
}

func TestANodeStartsWhileItsGeoFileIsHalfWritten(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	t.Parallel()
	city, err := os.ReadFile(testenv.Sample(t, "GeoLite2-City-Test.mmdb"))
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "city.mmdb")
	if err := os.WriteFile(path, city[:len(city)/2], 0o600); err != nil {
		t.Fatal(err)
	}
	s := start(t, "GEO_DB="+path)
	if got := s.Geo.Status(); got.Places != nil || !strings.Contains(got.Error, path+": it is incomplete") {
		t.Errorf("status has %+v", got)
	}
	if err := os.WriteFile(path, city, 0o600); err != nil {
		t.Fatal(err)
	}
	apitest.Eventually(t, "the whole file to be taken up", func() bool { return s.Geo.Status().Places != nil })
}
