package accounts

import (
	"cmp"
	"crypto/sha256"
	"slices"

	"tapline/storage"
)

// KeyKind says where a key is meant to live.
type KeyKind string

// An account key stays on a server and may do anything. A server key can neither
// destroy nor reach a secret. An SDK key ships in apps, and may do what its scopes say.
const (
	AccountKey KeyKind = "account"
	ServerKey  KeyKind = "server"
	SDKKey     KeyKind = "sdk"
)

// KeyAccess is how much a server key may do.
type KeyAccess string

// A key that writes also reads.
const (
	ReadAccess  KeyAccess = "read"
	WriteAccess KeyAccess = "write"
)

// Scope is how an access is stored. No route asks for it, so a release that knows no server keys allows them nothing.
func (a KeyAccess) Scope() Scope { return Scope("server:" + a) }

// Scope is one right of an SDK key.
type Scope string

// The scopes. An SDK key has the first three, and the others if it was given them.
const (
	ScopeSDK        Scope = "sdk"
	ScopeTempLinks  Scope = "temp_links"
	ScopeLinksRead  Scope = "links:read"
	ScopeLinksList  Scope = "links:list"
	ScopeLinksWrite Scope = "links:write"
	// ScopeLinksCreate is for the links that an app shares through Branch's SDKs. It changes no link.
	ScopeLinksCreate Scope = "links:create"
)

// Key is what is stored of an API key: never the key itself.
type Key struct {
	Seq       int64        `db:"seq"`
	ID        string       `db:"id"`
	AccountID int64        `db:"user_id"`
	Kind      KeyKind      `db:"kind"`
	Name      storage.Text `db:"name"`
	Hash      []byte       `db:"key_hash"`
	Prefix    string       `db:"key_prefix"`
	Sealed    []byte       `db:"key_sealed"`
	Scopes    []Scope      `db:"scopes,json"`
	CreatedAt storage.Time `db:"created_at"`
	UsedAt    storage.Time `db:"used_at"`
	RevokedAt storage.Time `db:"revoked_at"`
}

// Allows reports whether the key has a scope.
func (k Key) Allows(scope Scope) bool {
	return k.Kind == AccountKey || slices.Contains(k.Scopes, scope)
}

// MayCreateLinks reports whether the key may make short links through Branch's SDKs.
func (k Key) MayCreateLinks() bool { return k.Allows(ScopeLinksCreate) || k.Allows(ScopeLinksWrite) }

// IsPublic reports whether the key ships in apps, where anyone can take it.
func (k Key) IsPublic() bool { return k.Kind != AccountKey && k.Kind != ServerKey }

// Access is that of a server key.
func (k Key) Access() KeyAccess {
	if k.Allows(WriteAccess.Scope()) {
		return WriteAccess
	}
	return ReadAccess
}

// HashKey returns what a key is looked up by.
func HashKey(secret string) []byte {
	hash := sha256.Sum256([]byte(secret))
	return hash[:]
}

// AddKey gives key to an account.
func AddKey(tx *storage.Tx, accountID int64, key Key) (Key, error) {
	key.ID, key.AccountID, key.CreatedAt = storage.NewID(), accountID, tx.Now()
	var err error
	key.Seq, err = storage.Insert(tx, "api_keys", key)
	return key, err
}

// KeyByHash returns a key, revoked or not, or storage.ErrNotFound.
func KeyByHash(q storage.Querier, hash []byte) (Key, error) {
	return storage.One[Key](q, `SELECT * FROM api_keys WHERE key_hash = ?`, hash)
}

// KeyByID returns one of an account's keys, revoked or not, or storage.ErrNotFound.
func KeyByID(q storage.Querier, accountID int64, kind KeyKind, id string) (Key, error) {
	return storage.One[Key](q, `SELECT * FROM api_keys WHERE user_id = ? AND kind = ? AND id = ?`, accountID, kind, id)
}

// ActiveKeys returns an account's keys of one kind that are not revoked, oldest first.
func ActiveKeys(q storage.Querier, accountID int64, kind KeyKind) ([]Key, error) {
	return storage.All[Key](q, `SELECT * FROM api_keys WHERE user_id = ? AND kind = ? AND revoked_at IS NULL ORDER BY seq`,
		accountID, kind)
}

// RevokeKey ends a key. Its row stays, so that its holder can be told why.
func RevokeKey(tx *storage.Tx, stored Key) (Key, error) {
	key := stored
	key.RevokedAt, key.Sealed = cmp.Or(key.RevokedAt, tx.Now()), nil
	return key, storage.Save(tx, "api_keys", stored, key)
}

// SetScopes replaces what an SDK key may do.
func SetScopes(tx *storage.Tx, stored Key, scopes []Scope) (Key, error) {
	key := stored
	key.Scopes = scopes
	return key, storage.Save(tx, "api_keys", stored, key)
}

// ReplaceAccountKey makes key an account's only account key.
func ReplaceAccountKey(tx *storage.Tx, accountID int64, key Key) (Key, error) {
	if _, err := tx.Exec(`DELETE FROM api_keys WHERE user_id = ? AND kind = ?`, accountID, AccountKey); err != nil {
		return key, err
	}
	return AddKey(tx, accountID, key)
}

// KeyUse says that a key made a call. It travels through the outbox, so a
// field's number is part of a stored format and never changes.
type KeyUse struct {
	KeyID     string       `cbor:"1,keyasint"`
	AccountID int64        `cbor:"2,keyasint"`
	At        storage.Time `cbor:"3,keyasint"`
}

// NoteKeyUses moves the last use of keys, and their accounts' last activity, forward.
func NoteKeyUses(tx *storage.Tx, uses []KeyUse) error {
	for _, use := range uses {
		const note = `UPDATE api_keys SET used_at = ?2 WHERE id = ?1 AND coalesce(used_at, 0) < ?2`
		if _, err := tx.Exec(note, use.KeyID, use.At); err != nil {
			return err
		}
		if err := NoteActivity(tx, use.AccountID, use.At); err != nil {
			return err
		}
	}
	return nil
}

// OwnedKey is a key with the name of its account.
type OwnedKey struct {
	Key
	Username string `db:"username"`
}

// WorkingKeys returns every account's keys that are not revoked.
func WorkingKeys(q storage.Querier) ([]OwnedKey, error) {
	return storage.All[OwnedKey](q, `SELECT api_keys.*, username FROM api_keys JOIN users ON users.id = user_id
		WHERE revoked_at IS NULL ORDER BY api_keys.seq`)
}
