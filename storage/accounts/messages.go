package accounts

import "tapline/storage"

// Message was sent to the operator through the contact form.
type Message struct {
	Seq       int64        `db:"seq" json:"-"`
	ID        string       `db:"id" json:"-"`
	Name      storage.Text `db:"name" json:"name"`
	Email     string       `db:"email" json:"email"`
	Subject   storage.Text `db:"subject" json:"subject"`
	Text      storage.Text `db:"message" json:"message"`
	CreatedAt storage.Time `db:"created_at" json:"-"`
}

// Messages returns a page of messages, newest first.
func Messages(q storage.Querier, limit, offset int) ([]Message, error) {
	return storage.All[Message](q, `SELECT * FROM contact_messages ORDER BY seq DESC LIMIT ? OFFSET ?`, limit, offset)
}

// CountMessages returns how many messages are stored.
func CountMessages(q storage.Querier) (int, error) {
	return storage.One[int](q, `SELECT count(*) FROM contact_messages`)
}

// AddMessage stores a message.
func AddMessage(tx *storage.Tx, message Message) error {
	message.ID, message.CreatedAt = storage.NewID(), tx.Now()
	_, err := storage.Insert(tx, "contact_messages", message)
	return err
}

// DeleteMessage removes a message, if it is there.
func DeleteMessage(tx *storage.Tx, id string) error {
	_, err := tx.Exec(`DELETE FROM contact_messages WHERE id = ?`, id)
	return err
}
