package storage

import (
	"crypto/sha256"
	"database/sql/driver"
	"encoding/hex"
	"strings"

	"tapline/storage/codec"
)

// Checksums returns a digest of each replicated table's rows, and one of the
// schema under the name "sqlite_schema". Pass a View, so that all are of one
// state. Digests do not depend on how pages are laid out.
func Checksums(q Querier) (map[string]string, error) {
	const replicated = `tbl_name NOT LIKE '\_litestream\_%' ESCAPE '\'`
	tables, err := All[string](q, `SELECT name FROM sqlite_schema WHERE type = 'table' AND `+replicated)
	if err != nil {
		return nil, err
	}
	queries := map[string]string{
		"sqlite_schema": `SELECT type, name, sql FROM sqlite_schema WHERE ` + replicated + ` ORDER BY type, name`,
	}
	for _, table := range tables {
		key, err := All[string](q, `SELECT format('"%w"', name) FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk`, table)
		if err != nil {
			return nil, err
		}
		if len(key) == 0 {
			key = []string{"1"} // sqlite_sequence, by table name
		}
		queries[table] = `SELECT * FROM "` + strings.ReplaceAll(table, `"`, `""`) + `" ORDER BY ` + strings.Join(key, ", ")
	}
	sums := make(map[string]string, len(queries))
	for table, query := range queries {
		if sums[table], err = digest(q, query); err != nil {
			return nil, err
		}
	}
	return sums, nil
}

func digest(q Querier, query string) (string, error) {
	hash := sha256.New()
	err := q.query(query, nil, func(_ []string, row []driver.Value) error {
		encoded, err := codec.Marshal(row)
		hash.Write(encoded)
		return err
	})
	return hex.EncodeToString(hash.Sum(nil)[:16]), err
}
