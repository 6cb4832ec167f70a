package auth

import (
	"context"

	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
)

// maxMessages bounds what strangers can store on every node.
const maxMessages = 10_000

// Contact stores a message to the operator, from the fields of an accounts.Message.
func (s *Service) Contact(ctx context.Context, body fields.Object) error {
	var check fields.Check
	message := fields.Strict[accounts.Message](&check, body)
	message.Email = FoldEmail(message.Email)
	if check.Line("name", &message.Name, 200); message.Name == "" {
		check.Fail("name", "is required")
	}
	check.Line("subject", &message.Subject, 200)
	if check.Text("message", &message.Text, 5000); message.Text == "" {
		check.Fail("message", "is required")
	}
	if err := check.Err("name"); err != nil {
		return err
	}
	if err := checkEmail(message.Email); err != nil {
		return err
	}
	if err := check.Err(); err != nil {
		return err
	}
	_, err := s.addMessage(ctx, message)
	return err
}

func addMessage(tx *storage.Tx, message accounts.Message) (Done, error) {
	if count, err := accounts.CountMessages(tx); err != nil {
		return Done{}, err
	} else if count >= maxMessages {
		return Done{}, refusal.Conflict("The inbox is full. Try again later.")
	}
	return Done{}, accounts.AddMessage(tx, message)
}

func deleteMessage(tx *storage.Tx, id string) (Done, error) {
	return Done{}, accounts.DeleteMessage(tx, id)
}
