package visitor

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/oschwald/maxminddb-golang/v2"

	"tapline/jobs/fetch"
)

// geoCredit is what DB-IP's licence asks of whoever shows its data.
const geoCredit = "IP geolocation by DB-IP (https://db-ip.com), under CC BY 4.0"

// The size is several times the city database's.
var downloadLimits = fetch.Limits{Timeout: 15 * time.Minute, MaxBytes: 1 << 30}

var errNotPublished = errors.New("not published")

// Download fetches this month's DB-IP Lite files where they are not the ones on
// disk. Early in a month they are not out yet, and last month's will do.
func (g *Geo) Download(ctx context.Context, baseURL string, now time.Time) error {
	networks := make(chan error, 1)
	go func() { networks <- download(ctx, g.Networks.Path, baseURL+"/dbip-asn-lite-", now) }()
	return errors.Join(download(ctx, g.Places.Path, baseURL+"/dbip-city-lite-", now), <-networks)
}

// A file's modification time is the first moment of its month.
func download(ctx context.Context, path, urlPrefix string, now time.Time) (err error) {
	var held time.Time
	if file, err := os.Stat(path); err == nil {
		held = file.ModTime()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	year, month, _ := now.UTC().Date()
	for age := range time.Month(2) {
		edition := time.Date(year, month-age, 1, 0, 0, 0, 0, time.UTC)
		if !held.Before(edition) {
			return nil
		}
		url := urlPrefix + edition.Format("2006-01") + ".mmdb.gz"
		if err = fetchEdition(ctx, url, path, edition); err == nil {
			return nil
		} else if err = fmt.Errorf("%s: %w", filepath.Base(url), err); !errors.Is(err, errNotPublished) {
			break
		}
	}
	return err
}

func fetchEdition(ctx context.Context, url, path string, edition time.Time) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := downloadLimits.Client().Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotFound {
		return errNotPublished
	} else if response.StatusCode != http.StatusOK {
		return errors.New(response.Status)
	}
	partial := path + ".partial"
	defer os.Remove(partial)
	if err := unpack(response.Body, partial); err != nil {
		return err
	}
	reader, err := maxminddb.Open(partial)
	if err != nil {
		return err
	}
	if err := reader.Close(); err != nil {
		return err
	}
	if err := os.Chtimes(partial, edition, edition); err != nil {
		return err
	}
	return os.Rename(partial, path)
}

func unpack(packed io.Reader, path string) error {
	unpacked, err := gzip.NewReader(packed)
	if err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	if _, err := io.Copy(file, fetch.AtMost(unpacked, downloadLimits.MaxBytes)); err != nil {
		return errors.Join(err, file.Close())
	}
	return errors.Join(file.Sync(), file.Close())
}
