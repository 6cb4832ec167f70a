// Package geo finds the place and the network of an address in .mmdb files.
package geo

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"sync"
	"time"

	"github.com/oschwald/maxminddb-golang/v2"

	"tapline/node/memo"
	"tapline/storage"
	"tapline/storage/clicks"
)

// Many networks share one record, so this many cover most visitors.
const cachedRecords = 50_000

// Locator answers from whichever of its two databases are open.
type Locator struct{ Places, Networks Database }

// Locate implements visitor.Locator.
func (l *Locator) Locate(address netip.Addr, into *clicks.Network) {
	if found := l.Places.find(address); found != nil {
		into.Country, into.Region, into.City = found.Country, found.Region, found.City
	}
	if found := l.Networks.find(address); found != nil {
		into.ASN, into.ASOrg = found.ASN, found.ASOrg
	}
}

// Close releases both files.
func (l *Locator) Close() error {
	return errors.Join(l.Places.use(nil, nil), l.Networks.use(nil, nil))
}

// Database is one file, which may be replaced while it is in use.
type Database struct {
	Path string // "" for none

	mu      sync.RWMutex // held while the mapped file is read
	reader  *maxminddb.Reader
	file    os.FileInfo
	records *memo.Cache[uintptr, *clicks.Network]
}

// Load opens the file, unless that is the one in use. After an error, the one
// in use stays.
func (d *Database) Load() error {
	if d.Path == "" {
		return nil
	}
	file, err := os.Stat(d.Path)
	if err != nil {
		return err
	}
	d.mu.RLock()
	same := d.file != nil && os.SameFile(d.file, file) && d.file.ModTime().Equal(file.ModTime())
	d.mu.RUnlock()
	if same {
		return nil
	}
	reader, err := maxminddb.Open(d.Path)
	if err != nil {
		return fmt.Errorf("%s: %w", d.Path, err)
	}
	return d.use(reader, file)
}

func (d *Database) use(reader *maxminddb.Reader, file os.FileInfo) (err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.reader != nil {
		err = d.reader.Close()
	}
	d.reader, d.file, d.records = reader, file, memo.New[uintptr, *clicks.Network](cachedRecords)
	return err
}

// Edition is which database is in use.
type Edition struct {
	Name  string    `json:"name"`
	Built time.Time `json:"built"`
}

// Edition is nil while no file is open.
func (d *Database) Edition() *Edition {
	d.mu.RLock()
	defer d.mu.RUnlock()
	if d.reader == nil {
		return nil
	}
	return &Edition{d.reader.Metadata.DatabaseType, d.reader.Metadata.BuildTime().UTC()}
}

type area struct {
	Code  storage.Text `maxminddb:"iso_code"`
	Names struct {
		English storage.Text `maxminddb:"en"`
	} `maxminddb:"names"`
}

type record struct {
	Country      area         `maxminddb:"country"`
	Subdivisions []area       `maxminddb:"subdivisions"`
	City         area         `maxminddb:"city"`
	ASN          *int64       `maxminddb:"autonomous_system_number"`
	ASOrg        storage.Text `maxminddb:"autonomous_system_organization"`
}

func (d *Database) find(address netip.Addr) *clicks.Network {
	d.mu.RLock()
	defer d.mu.RUnlock()
	if d.reader == nil {
		return nil
	}
	result := d.reader.Lookup(address)
	if !result.Found() {
		return nil
	}
	return d.records.Do(result.Offset(), func(uintptr) *clicks.Network {
		var r record
		if result.Decode(&r) != nil {
			return nil // a tap needs no place
		}
		found := &clicks.Network{Country: r.Country.Code, City: r.City.Names.English, ASN: r.ASN, ASOrg: r.ASOrg}
		if len(r.Subdivisions) > 0 {
			found.Region = cmp.Or(r.Subdivisions[0].Code, r.Subdivisions[0].Names.English)
		}
		return found
	})
}
