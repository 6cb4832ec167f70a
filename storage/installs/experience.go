package installs

import (
	"tapline/storage"
	"tapline/storage/codec"
)

// Experience is what the fingerprint has learned from an account's installs on one
// platform. It holds weighted counts, and nothing that names a device. It is stored
// as CBOR, so a field's number never changes.
type Experience struct {
	Installs  int64                `cbor:"1,keyasint"`
	LearnedAt storage.Time         `cbor:"2,keyasint"`
	Outcomes  map[string][]float32 `cbor:"3,keyasint"` // for each question, how often it had each answer
	Values    map[uint32]float32   `cbor:"4,keyasint"` // installs by the hash of a model, a version or the like
}

// ExperienceOf returns the zero Experience before the first lesson.
func ExperienceOf(q storage.Querier, accountID int64, platform storage.Text) (e Experience, err error) {
	tallies, err := storage.Optional(storage.One[[]byte](q,
		`SELECT tallies FROM match_experience WHERE user_id = ? AND platform = ?`, accountID, string(platform)))
	if tallies == nil {
		return e, err
	}
	err = codec.Unmarshal(*tallies, &e)
	return e, err
}

// SaveExperience replaces what ExperienceOf returns.
func SaveExperience(tx *storage.Tx, accountID int64, platform storage.Text, e Experience) error {
	tallies, err := codec.Marshal(e)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`INSERT INTO match_experience (user_id, platform, learned_at, tallies) VALUES (?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET learned_at = excluded.learned_at, tallies = excluded.tallies`,
		accountID, string(platform), e.LearnedAt, tallies)
	return err
}
