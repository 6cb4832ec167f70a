package visitor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"tapline/jobs"
	"tapline/node/settings"
)

const (
	geoDownloadInterval = time.Hour
	geoLookInterval     = time.Second
)

// KeptGeo is a Geo whose files are followed as they change, and downloaded if none is named.
type KeptGeo struct {
	Geo

	downloadURL   string
	clock         func() time.Time
	log           *slog.Logger
	downloadError atomic.Pointer[error]
}

// OpenGeo opens the files that are there.
func OpenGeo(s settings.Taps, dataDir string, clock func() time.Time, log *slog.Logger) (*KeptGeo, error) {
	g := &KeptGeo{downloadURL: s.DBIPURL, clock: clock, log: log}
	if g.Places.Path, g.Networks.Path = s.GeoDB, s.ASNDB; g.downloads() {
		g.Places.Path, g.Networks.Path = filepath.Join(dataDir, "dbip-city.mmdb"), filepath.Join(dataDir, "dbip-asn.mmdb")
	}
	for setting, database := range map[string]*GeoDatabase{"GEO_DB": &g.Places, "ASN_DB": &g.Networks} {
		database.CopyDir = dataDir
		// A downloaded file may not be there yet; a named one must be. Neither
		// a full disk nor an update that is half done stops taps.
		err := database.Open()
		if err != nil && !g.downloads() && !errors.Is(err, ErrNoCopy) && !errors.Is(err, errIncomplete) {
			return nil, errors.Join(fmt.Errorf("%s: %w", setting, err), g.Close())
		}
	}
	return g, nil
}

func (g *KeptGeo) downloads() bool { return g.downloadURL != "" }

// Loops keep the files current until their context ends.
func (g *KeptGeo) Loops() []func(context.Context) {
	return []func(context.Context){
		func(ctx context.Context) { g.follow(ctx, &g.Places) },
		func(ctx context.Context) { g.follow(ctx, &g.Networks) },
		g.downloadHourly,
	}
}

func (g *KeptGeo) follow(ctx context.Context, database *GeoDatabase) {
	for failing := false; ; {
		err := g.unlessAwaited(database.Refresh(ctx))
		if err != nil && !failing && ctx.Err() == nil {
			g.log.Warn("a geo database is not whole; taps go on with the data that is in use", "error", err)
		}
		failing = err != nil
		if !jobs.Sleep(ctx, geoLookInterval) {
			return
		}
	}
}

// unlessAwaited drops the absence of a file that is to be downloaded, which the download reports.
func (g *KeptGeo) unlessAwaited(err error) error {
	if g.downloads() && errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (g *KeptGeo) downloadHourly(ctx context.Context) {
	for g.downloads() {
		err := g.Download(ctx, g.downloadURL, g.clock())
		if g.downloadError.Store(&err); err != nil && ctx.Err() == nil {
			g.log.Warn("the geo databases were not refreshed; taps work without them", "error", err)
		}
		if !jobs.Sleep(ctx, geoDownloadInterval) {
			return
		}
	}
}

// GeoStatus is the databases in use, with null for one that is missing.
type GeoStatus struct {
	Places   *GeoEdition `json:"places"`
	Networks *GeoEdition `json:"networks"`
	Credit   string      `json:"credit,omitempty"`
	Error    string      `json:"error,omitempty"` // of the last refresh
}

// Credit is what a page showing places must carry, if anything.
func (g *KeptGeo) Credit() string {
	for _, edition := range []*GeoEdition{g.Places.Edition(), g.Networks.Edition()} {
		if edition != nil && (g.downloads() || strings.HasPrefix(edition.Name, "DBIP")) {
			return geoCredit
		}
	}
	return ""
}

// Status is for the operator.
func (g *KeptGeo) Status() GeoStatus {
	status := GeoStatus{Places: g.Places.Edition(), Networks: g.Networks.Edition(), Credit: g.Credit()}
	problems := errors.Join(g.unlessAwaited(g.Places.Problem()), g.unlessAwaited(g.Networks.Problem()))
	if download := g.downloadError.Load(); download != nil {
		problems = errors.Join(*download, problems)
	}
	if problems != nil {
		status.Error = strings.ReplaceAll(problems.Error(), "\n", "; ")
	}
	return status
}

func (g GeoStatus) String() string {
	describe := func(edition *GeoEdition, missing string) string {
		if edition == nil {
			return missing
		}
		return edition.Name + " of " + edition.Built.Format(time.DateOnly)
	}
	parts := []string{describe(g.Places, "missing country, region and city (GEO_DB)"), describe(g.Networks, "missing ASN (ASN_DB)")}
	if g.Credit != "" {
		parts = append(parts, g.Credit)
	}
	if g.Error != "" {
		parts = append(parts, "the last refresh failed: "+g.Error)
	}
	return strings.Join(parts, "; ")
}
