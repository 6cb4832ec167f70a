package reports

import (
	"strings"

	"tapline/storage"
	"tapline/storage/installs"
)

// RecentInstalls returns an account's newest.
func RecentInstalls(q storage.Querier, accountID int64, limit int) ([]installs.Install, error) {
	return storage.All[installs.Install](q, `SELECT * FROM app_installs WHERE user_id = ?
		ORDER BY created_at DESC, seq DESC LIMIT ?`, accountID, limit)
}

// InstallsWithID returns a page of those with an install id, or if ofDevices a device id too, newest first.
func InstallsWithID(q storage.Querier, accountID int64, id string, ofDevices bool, limit, offset int) ([]installs.Install, error) {
	return storage.All[installs.Install](q, `SELECT * FROM app_installs WHERE +user_id = ?1 AND seq IN (
			SELECT seq FROM app_installs WHERE id IN (?2, lower(?2))
			UNION ALL SELECT seq FROM app_installs WHERE ?3 AND user_id = ?1 AND device_id IN (?2, lower(?2), upper(?2)))
		ORDER BY created_at DESC, seq DESC LIMIT ?4 OFFSET ?5`, accountID, id, ofDevices, limit, offset)
}

// SlugLike returns the slug that is some text in any case, or "".
func SlugLike(q storage.Querier, accountID int64, text string) (string, error) {
	return storage.One[string](q, `SELECT coalesce((SELECT slug FROM links WHERE user_id = ?1 AND slug = ?2),
		(SELECT slug FROM links WHERE user_id = ?1 AND slug = ?3 COLLATE NOCASE), '')`, accountID, text, storage.Fold(text))
}

// InstallsIn returns the seqs of the first installs that meet a query's filters, reading short periods in turn.
func InstallsIn(q storage.Querier, query Query, periods []Period, newestFirst bool, limit int) (seqs []int64, err error) {
	if limit <= 0 {
		return nil, nil
	}
	where, filters, err := Installs.Where(q, query)
	order := ` ORDER BY r.created_at, r.seq`
	if newestFirst {
		order = ` ORDER BY r.created_at DESC, r.seq DESC`
	}
	sql := `SELECT r.seq FROM app_installs r INDEXED BY app_installs_by_time WHERE ` +
		strings.Join(append([]string{`r.user_id = ? AND r.created_at >= ? AND r.created_at < ?`}, where...), ` AND `) + order + ` LIMIT ?`
	for ; err == nil && len(periods) > 0 && len(seqs) < limit; periods = periods[1:] {
		var found []int64
		found, err = storage.All[int64](q, sql, append(periods[0].args(filters...), limit-len(seqs))...)
		seqs = append(seqs, found...)
	}
	return seqs, err
}

// InstallsBySeq returns installs in the order of their seqs.
func InstallsBySeq(q storage.Querier, seqs []int64) ([]installs.Install, error) {
	return storage.All[installs.Install](q, `SELECT i.* FROM json_each(?) wanted CROSS JOIN app_installs i ON i.seq = wanted.value
		ORDER BY wanted.key`, storage.List(seqs))
}

// MarketingNames returns those that are known of some Android models.
func MarketingNames(q storage.Querier, models []string) (map[string]string, error) {
	type row struct {
		Model string `db:"model"`
		Name  string `db:"marketing_name"`
	}
	names := map[string]string{}
	err := storage.Each(q, func(r row) error {
		names[r.Model] = r.Name
		return nil
	}, `SELECT model, marketing_name FROM device_models WHERE model IN (SELECT value FROM json_each(?))`, storage.List(models))
	return names, err
}

// RecentTap is a click, and what has come of it.
type RecentTap struct {
	ClickedAt storage.Time `db:"clicked_at"`
	Slug      string       `db:"link_slug"`
	Device    string       `db:"device_type"`
	Browser   string       `db:"browser"`
	Country   string       `db:"country"`
	OpenedApp bool         `db:"opened_app"`
	Beacon    bool         `db:"beacon"`
	InstallID string       `db:"install_id"`
}

// RecentTaps returns an account's newest clicks.
func RecentTaps(q storage.Querier, accountID int64, limit int) ([]RecentTap, error) {
	return storage.All[RecentTap](q, `SELECT clicked_at, link_slug, device_type, browser, country, source != 'web' AS opened_app,
			enriched_at IS NOT NULL AS beacon, (SELECT id FROM app_installs WHERE user_id = ?1 AND matched_click_id = c.id) AS install_id
		FROM clicks c WHERE user_id = ?1 ORDER BY clicked_at DESC, seq DESC LIMIT ?2`, accountID, limit)
}
