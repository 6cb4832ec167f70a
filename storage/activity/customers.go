package activity

import "tapline/storage"

// Customer is a person whom an app has identified. Identifies arrive in any order,
// so each value has the receipt time of the one that set it.
type Customer struct {
	Seq            int64        `db:"seq"`
	AccountID      int64        `db:"user_id"`
	ID             storage.Text `db:"customer_id"`
	CreatedAt      storage.Time `db:"created_at"`
	UpdatedAt      storage.Time `db:"updated_at"`
	NameAt         storage.Time `db:"name_at"`
	EmailAt        storage.Time `db:"email_at"`
	PhoneAt        storage.Time `db:"phone_at"`
	FirstInstallID storage.Text `db:"first_install_id"`
	FirstInstallAt storage.Time `db:"first_install_at"`
	SignedUp       bool         `db:"signed_up"` // the first identify came from a recent first install
	Profile
}

// Profile is what an identify can say. It travels through the outbox, so a
// field's number never changes.
type Profile struct {
	Name  storage.Text `db:"name" json:"name,omitempty" cut:"200" cbor:"1,keyasint,omitempty"`
	Email storage.Text `db:"email" json:"email,omitempty" cut:"254" cbor:"2,keyasint,omitempty"`
	Phone storage.Text `db:"phone" json:"phone,omitempty" cut:"32" cbor:"3,keyasint,omitempty"`
}

// Identified takes in an identify that was received at a time.
func (c *Customer) Identified(sent Profile, at storage.Time) {
	if c.CreatedAt == 0 || at < c.CreatedAt {
		c.CreatedAt = at
	}
	c.UpdatedAt = max(c.UpdatedAt, at)
	overwrite := func(value *storage.Text, setAt *storage.Time, sent storage.Text) {
		if sent != "" && at >= *setAt {
			*value, *setAt = sent, at
		}
	}
	overwrite(&c.Name, &c.NameAt, sent.Name)
	overwrite(&c.Email, &c.EmailAt, sent.Email)
	overwrite(&c.Phone, &c.PhoneAt, sent.Phone)
}

// CustomerByID returns a customer, or storage.ErrNotFound.
func CustomerByID(q storage.Querier, accountID int64, id storage.Text) (Customer, error) {
	return storage.One[Customer](q, `SELECT * FROM customers WHERE user_id = ? AND customer_id = ?`, accountID, id)
}

// Contacts is when a customer's email and phone took their present values.
type Contacts struct {
	Email storage.Time `db:"email"`
	Phone storage.Time `db:"phone"`
}

// ContactsSince gives the first identify's time for a value that never changed.
func ContactsSince(q storage.Querier, c Customer) (Contacts, error) {
	return storage.One[Contacts](q, `SELECT coalesce(max(email_since), ?2) AS email, coalesce(max(phone_since), ?2) AS phone
		FROM contact_changes WHERE customer_seq = ?1`, c.Seq, c.CreatedAt)
}

// SaveCustomer writes a customer. For a new one, stored is the zero value.
func SaveCustomer(tx *storage.Tx, stored, changed Customer) error {
	if stored.Seq != 0 {
		return storage.Save(tx, "customers", stored, changed)
	}
	_, err := storage.Insert(tx, "customers", changed)
	return err
}

// FirstSignup returns the first customer but one who signed up on an install, or
// nil. However many have used the install, it reads only the first 200.
func FirstSignup(q storage.Querier, accountID int64, installID string, except storage.Text) (*Customer, error) {
	return storage.Optional(storage.One[Customer](q, `SELECT * FROM customers WHERE seq = (SELECT seq FROM (
		SELECT seq, created_at, signed_up, customer_id FROM customers INDEXED BY customers_by_install
		WHERE user_id = ? AND first_install_id = ? ORDER BY seq LIMIT 200) WHERE signed_up AND customer_id IS NOT ?
		ORDER BY created_at, seq LIMIT 1)`,
		accountID, installID, except))
}
