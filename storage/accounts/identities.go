package accounts

import (
	"tapline/storage"
)

// Identity is a person as an OpenID Connect provider knows them.
type Identity struct {
	Issuer  string `db:"issuer"`
	Subject string `db:"subject"`
}

// PersonByIdentity returns the person who connected an identity, or storage.ErrNotFound.
func PersonByIdentity(q storage.Querier, identity Identity) (Person, error) {
	return storage.One[Person](q, `SELECT people.* FROM identities JOIN people ON seq = person_id WHERE issuer = ? AND subject = ?`,
		identity.Issuer, identity.Subject)
}

// Issuers returns the providers that a person has connected.
func Issuers(q storage.Querier, personID int64) ([]string, error) {
	return storage.All[string](q, `SELECT issuer FROM identities WHERE person_id = ?`, personID)
}

// ConnectIdentity gives a person an identity, in place of any other from its issuer.
func ConnectIdentity(tx *storage.Tx, personID int64, identity Identity) error {
	_, err := tx.Exec(`INSERT INTO identities (issuer, subject, person_id) VALUES (?, ?, ?)
		ON CONFLICT (person_id, issuer) DO UPDATE SET subject = excluded.subject`, identity.Issuer, identity.Subject, personID)
	return err
}

// DisconnectIdentity removes a person's identity from an issuer.
func DisconnectIdentity(tx *storage.Tx, personID int64, issuer string) error {
	_, err := tx.Exec(`DELETE FROM identities WHERE person_id = ? AND issuer = ?`, personID, issuer)
	return err
}

// DisconnectIdentities removes every identity of a person.
func DisconnectIdentities(tx *storage.Tx, personID int64) error {
	_, err := tx.Exec(`DELETE FROM identities WHERE person_id = ?`, personID)
	return err
}
