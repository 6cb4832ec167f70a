package privacy

import (
	"encoding/json"
	"regexp"
	"strings"
	"time"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/retention"
)

const (
	nearInstall = 24 * time.Hour
	// More taps than this around one install are a crowd's.
	mostAtAddress = 20
)

// The columns in which a person's row names a tap: one that is theirs, and one
// that is unless someone else has a claim to it.
var (
	ownTapColumns    = map[string]retention.Columns{"app_installs": "matched_click_id routing_click_id awaited_click_id", "clicks": "id"}
	likelyTapColumns = map[string]retention.Columns{"events": "web_click_id open_click_id", "app_opens": "click_id"}
)

// The keys under which a query names whoever taps it, and whoever sent it to them.
var (
	visitorKey = regexp.MustCompile(`(?i)mail|phone|user|customer|uid|device|idf[av]|gaid|ad_?id`)
	senderKey  = regexp.MustCompile(`(?i)refer|invit|friend|send|shar|from|by$`)
)

// leads is what rows that are about to go say of their person.
type leads struct {
	ownTaps, likelyTaps, adIDs []string
	uses                       []use
}

func (l *leads) read(q storage.Querier, table retention.Table, rows retention.Rows, of retention.Subject) (err error) {
	if l.ownTaps, err = valuesIn(q, rows, ownTapColumns[table.Name]); err != nil {
		return err
	}
	if l.likelyTaps, err = valuesIn(q, rows, likelyTapColumns[table.Name]); err != nil {
		return err
	}
	switch {
	case of == retention.Customer:
		l.uses, err = usesIn(q, table, rows)
	case table.Name == "ad_identifiers":
		l.adIDs, err = valuesIn(q, rows, "ad_id")
	case table.Name == "app_installs":
		l.likelyTaps, err = tapsAround(q, rows)
	}
	return err
}

func valuesIn(q storage.Querier, rows retention.Rows, columns retention.Columns) (values []string, err error) {
	for _, column := range columns.Names() {
		some, err := retention.Select[string](q, rows.Where("+"+column+" IS NOT NULL"), "DISTINCT "+column)
		if err != nil {
			return nil, err
		}
		values = append(values, some...)
	}
	return values, nil
}

// tapsAround returns the taps that the installs' phones seem to have made from
// the same address, where nothing shows that others use it.
func tapsAround(q storage.Querier, rows retention.Rows) (ids []string, err error) {
	own, err := retention.Select[installs.Install](q, rows,
		"seq, user_id, created_at, device_id, device_model, os, ip_hash, connectivity_type")
	if err != nil {
		return nil, err
	}
	for _, install := range own {
		if len(install.IPHash) == 0 || strings.EqualFold(string(install.ConnectivityType), "cellular") {
			continue
		}
		at := clicks.Address{
			AccountID: install.AccountID,
			IPHash:    install.IPHash,
			From:      install.CreatedAt.Add(-nearInstall),
			To:        install.CreatedAt.Add(nearInstall),
		}
		shared, err := storage.One[bool](q, `SELECT count(*) > ?7 OR sum(seq != ?5 AND (device_id = ?6) IS NOT TRUE) FROM (
			SELECT seq, device_id FROM app_installs INDEXED BY app_installs_by_address
			WHERE user_id = ?1 AND ip_hash = ?2 AND created_at BETWEEN ?3 AND ?4 LIMIT ?7 + 1)`,
			at.AccountID, at.IPHash, at.From, at.To, install.Seq, install.DeviceID, mostAtAddress)
		if err != nil {
			return nil, err
		} else if shared {
			continue
		}
		taps, err := clicks.RecentAt(q, at, mostAtAddress+1)
		if err != nil {
			return nil, err
		}
		for _, tap := range taps {
			if len(taps) <= mostAtAddress && fits(tap.Tap, install) {
				ids = append(ids, tap.ID)
			}
		}
	}
	return ids, nil
}

func fits(tap clicks.Tap, install installs.Install) bool {
	// An iPhone's model has several spellings, so another one does not show another phone.
	sameModel := tap.DeviceType == clicks.IOS || tap.DeviceModel == "" || install.DeviceModel == "" ||
		strings.HasPrefix(string(install.DeviceModel), string(tap.DeviceModel))
	return tap.DeviceType != "" && tap.DeviceType == installs.PlatformOf(install.OS) && sameModel
}

// ownsQuery reports whether a forwarded query has a name as that of its visitor.
func (known scrubber) ownsQuery(query string) bool {
	var values map[string]string
	_ = json.Unmarshal([]byte(query), &values) // no query has no values
	for key, value := range values {
		if known.isName(place{key: key}, value) && visitorKey.MatchString(key) && !senderKey.MatchString(key) {
			return true
		}
	}
	return false
}

// addUnclaimed adds the taps that no remaining device, install or other customer has as theirs.
func (e *Erasure) addUnclaimed(tx *storage.Tx, ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	ids, err := storage.All[string](tx, `SELECT value FROM json_each(?2) WHERE NOT EXISTS (
		SELECT 1 FROM clicks WHERE id = value AND user_id = ?1 AND +device_id IS NOT NULL
		UNION ALL SELECT 1 FROM app_installs WHERE user_id = ?1 AND matched_click_id = value
		UNION ALL SELECT 1 FROM (SELECT user_id, customer_id FROM events WHERE web_click_id = value LIMIT ?4)
			WHERE user_id = ?1 AND customer_id != ?3)`, e.AccountID, storage.List(ids), e.Customer, rowsAtOnce)
	if err != nil {
		return err
	}
	return e.add(tx, retention.Click, ids...)
}
