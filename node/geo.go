package node

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"tapline/node/geo"
)

const geoRefreshInterval = time.Hour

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
	// A downloaded file may not be there yet; a named one must be.
	if err := places.Load(); err != nil && s.GeoDB != "" {
		return fmt.Errorf("GEO_DB: %w", err)
	}
	if err := networks.Load(); err != nil && s.ASNDB != "" {
		return fmt.Errorf("ASN_DB: %w", err)
	}
	n.background(n.monitorGeo)
	n.onStatus(func(_ context.Context, status *Status) {
		status.Geo = n.GeoDatabases()
		status.Lines = append(status.Lines, StatusLine{"Geo", status.Geo.describe()})
	})
	return nil
}

func (n *Node) monitorGeo(ctx context.Context) {
	for {
		var err error
		if url := n.Settings.Taps.DBIPURL; url != "" {
			err = n.locator.Download(ctx, url, n.Clock())
		}
		if loadErr := errors.Join(n.locator.Places.Load(), n.locator.Networks.Load()); err == nil {
			err = loadErr
		}
		if n.geoError.Store(&err); err != nil && ctx.Err() == nil {
			n.Log.Warn("the geo databases were not refreshed; taps work without them", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(geoRefreshInterval):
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
	if err := n.geoError.Load(); err != nil && *err != nil {
		in.Error = strings.ReplaceAll((*err).Error(), "\n", "; ")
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
