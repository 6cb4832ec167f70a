package accounts

import "tapline/storage"

// Person has one address, and may be on the teams of many accounts.
type Person struct {
	ID           int64        `db:"seq"`
	Email        string       `db:"email"`
	PasswordHash storage.Text `db:"password_hash"`
	Confirmed    bool         `db:"confirmed"` // the address is known to be theirs
	Operator     bool         `db:"operator"`  // runs the deployment
	CreatedAt    storage.Time `db:"created_at"`
}

// PersonByID returns a person, or storage.ErrNotFound.
func PersonByID(q storage.Querier, id int64) (Person, error) {
	return storage.One[Person](q, `SELECT * FROM people WHERE seq = ?`, id)
}

// PersonByEmail returns the person with a lower-case address, or storage.ErrNotFound.
func PersonByEmail(q storage.Querier, email string) (Person, error) {
	return storage.One[Person](q, `SELECT * FROM people WHERE email = ?`, email)
}

// HasOperator reports whether anyone runs the deployment.
func HasOperator(q storage.Querier) (bool, error) {
	return storage.One[bool](q, `SELECT EXISTS (SELECT 1 FROM people WHERE operator)`)
}

// CreatePerson adds a person.
func CreatePerson(tx *storage.Tx, person Person) (_ Person, err error) {
	person.CreatedAt = tx.Now()
	person.ID, err = storage.Insert(tx, "people", person)
	return person, err
}

// SavePerson writes what differs between a person as they were read and as they should be.
func SavePerson(tx *storage.Tx, stored, changed Person) error {
	return storage.Save(tx, "people", stored, changed)
}

// DeletePerson removes a person, with their identities, their places on teams and
// the invitations that they sent.
func DeletePerson(tx *storage.Tx, id int64) error {
	for _, statement := range []string{
		`DELETE FROM identities WHERE person_id = ?`, `DELETE FROM memberships WHERE person_id = ?`,
		`DELETE FROM invites WHERE invited_by = ?`, `DELETE FROM people WHERE seq = ?`,
	} {
		if _, err := tx.Exec(statement, id); err != nil {
			return err
		}
	}
	return nil
}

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
