package node

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"tapline/node/geo"
)

const (
	geoDownloadInterval = time.Hour
	geoLookInterval     = time.Second
)

// GeoStatus is the address databases in use.
type GeoStatus struct {
	Geo GeoDatabases `json:"geo"`
}

// GeoDatabases has null for a database that is missing.
type GeoDatabases struct {
	Places   *geo.Edition `json:"places"`
	Networks *geo.Edition `json:"networks"`
	Credit   string       `json:"credit,omitempty"`
	Error    string       `json:"error,omitempty"` // of the last refresh
}

func (n *Node) addGeo() error {
	s := n.Settings.Taps
	n.locator = &geo.Locator{}
	n.Visitors.Locator = n.locator
	n.onClose(n.locator.Close)
	places, networks := &n.locator.Places, &n.locator.Networks
	if places.Path, networks.Path = s.GeoDB, s.ASNDB; s.DBIPURL != "" {
		places.Path, networks.Path = filepath.Join(n.Settings.DataDir, "dbip-city.mmdb"), filepath.Join(n.Settings.DataDir, "dbip-asn.mmdb")
	}
	for setting, database := range map[string]*geo.Database{"GEO_DB": places, "ASN_DB": networks} {
		database.CopyDir = n.Settings.DataDir
		// A downloaded file may not be there yet; a named one must be. Neither
		// a full disk nor an update that is half done stops taps.
		err := database.Open()
		if err != nil && s.DBIPURL == "" && !errors.Is(err, geo.ErrNoCopy) && !errors.Is(err, geo.ErrIncomplete) {
			return fmt.Errorf("%s: %w", setting, err)
		}
		n.background(func(ctx context.Context) { n.followGeoFile(ctx, database) })
	}
	if s.DBIPURL != "" {
		n.background(n.downloadGeo)
	}
	n.onStatus(func(_ context.Context, status *Status) {
		status.Geo = n.GeoDatabases()
		status.Lines = append(status.Lines, StatusLine{"Geo", status.Geo.describe()})
	})
	return nil
}

func (n *Node) followGeoFile(ctx context.Context, database *geo.Database) {
	for failing := false; ; {
		err := n.unlessAwaited(database.Refresh(ctx))
		if err != nil && !failing && ctx.Err() == nil {
			n.Log.Warn("a geo database is not whole; taps go on with the data that is in use", "error", err)
		}
		failing = err != nil
		select {
		case <-ctx.Done():
			return
		case <-time.After(geoLookInterval):
		}
	}
}

// unlessAwaited drops the absence of a file that is to be downloaded, which the download reports.
func (n *Node) unlessAwaited(err error) error {
	if n.Settings.Taps.DBIPURL != "" && errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (n *Node) downloadGeo(ctx context.Context) {
	for {
		err := n.locator.Download(ctx, n.Settings.Taps.DBIPURL, n.Clock())
		if n.geoError.Store(&err); err != nil && ctx.Err() == nil {
			n.Log.Warn("the geo databases were not refreshed; taps work without them", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(geoDownloadInterval):
		}
	}
}

// GeoDatabases has the credit that a page showing places must carry.
func (n *Node) GeoDatabases() GeoDatabases {
	in := GeoDatabases{Places: n.locator.Places.Edition(), Networks: n.locator.Networks.Edition()}
	for _, edition := range []*geo.Edition{in.Places, in.Networks} {
		if edition != nil && (n.Settings.Taps.DBIPURL != "" || strings.HasPrefix(edition.Name, "DBIP")) {
			in.Credit = geo.Credit
		}
	}
	problems := errors.Join(n.unlessAwaited(n.locator.Places.Problem()), n.unlessAwaited(n.locator.Networks.Problem()))
	if download := n.geoError.Load(); download != nil {
		problems = errors.Join(*download, problems)
	}
	if problems != nil {
		in.Error = strings.ReplaceAll(problems.Error(), "\n", "; ")
	}
	return in
}

func (g GeoDatabases) describe() string {
	describe := func(edition *geo.Edition, missing string) string {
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
