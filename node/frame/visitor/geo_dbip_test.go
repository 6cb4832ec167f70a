package visitor

import (
	"compress/gzip"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"tapline/storage/clicks"
	"tapline/testenv"
)

func TestEachMonthsFileIsFetchedOnceAndADamagedOneIsRefused(t *testing.T) {
	sample, err := os.ReadFile(testenv.Sample(t, "GeoLite2-ASN-Test.mmdb"))
	if err != nil {
		t.Fatal(err)
	}
	var published sync.Map
	asked := make(chan string, 10)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		month := strings.TrimSuffix(r.URL.Path[1:], ".mmdb.gz")
		asked <- month
		file, ok := published.Load(month)
		if !ok {
			http.NotFound(w, r)
			return
		}
		packer := gzip.NewWriter(w)
		defer packer.Close()
		_, _ = packer.Write(file.([]byte))
	}))
	defer server.Close()
	l := &Geo{Networks: GeoDatabase{Path: filepath.Join(t.TempDir(), "asn.mmdb"), CopyDir: t.TempDir()}}
	defer l.Close()

	published.Store("2026-12", sample)
	for i, step := range []struct {
		january []byte
		asks    string
		fails   bool
	}{{nil, "2027-01 2026-12", false}, {nil, "2027-01", false}, {sample[:5000], "2027-01", true},
		{sample, "2027-01", false}, {sample, "", false}} {
		if step.january != nil {
			published.Store("2027-01", step.january)
		}
		err := download(t.Context(), l.Networks.Path, server.URL+"/", time.Date(2027, 1, 31, 0, 0, 0, 0, time.UTC))
		var asks []string
		for len(asked) > 0 {
			asks = append(asks, <-asked)
		}
		if strings.Join(asks, " ") != step.asks || (err != nil) != step.fails {
			t.Errorf("step %d asked for %v: %v", i, asks, err)
		}
		var found clicks.Network
		err = l.Networks.Refresh(t.Context())
		if l.Locate(netip.MustParseAddr("89.160.20.112"), &found); err != nil || found.ASOrg != "Bredband2 AB" {
			t.Errorf("step %d found %+v: %v", i, found, err)
		}
	}
}
