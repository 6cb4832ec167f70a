package sdkapi

import (
	"context"

	"tapline/node/frame/api"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/frame/visitor"
	"tapline/storage"
	"tapline/storage/consents"
	"tapline/storage/webhooks"
)

// ConsentRequest is one person's answers.
type ConsentRequest struct {
	consents.Person
	consents.Answers
}

type statement struct {
	AccountID int64
	ConsentRequest
	KeepsRefusals bool
}

func (s *Service) consent(call *api.Call) (any, error) {
	// The ids are cut as an event's are, so that they match. An answer that is no boolean must not pass for none.
	var check fields.Check
	fields.Strict[consents.Person](&check, call.Fields)
	sent := ConsentRequest{fields.Lenient[consents.Person](call.Fields), fields.Strict[consents.Answers](&check, call.Fields)}
	if err := check.Err(); err != nil {
		return nil, err
	}
	ids := 0
	for _, id := range []storage.Text{sent.DeviceID, sent.CustomerID, sent.ClickID} {
		ids += min(len(id), 1)
	}
	switch {
	case ids != 1:
		return nil, refusal.InvalidFields("device_id", "or %s or %s is required, and only one of them", "customer_id", "click_id")
	case sent.Answers == consents.Answers{}:
		return nil, refusal.InvalidFields("ads", "or %s is required", "analytics")
	case sent.ClickID != "" && !visitor.LooksLikeClickID(string(sent.ClickID)):
		return nil, refusal.InvalidField("click_id", "is not the id of a tap")
	case sent.CustomerID != "": // an app's key is public, and a customer's id can be guessed
		if err := call.Require(api.ServerKey); err != nil {
			return nil, err
		}
	}
	return s.state(call.Context(), statement{AccountID: call.Account.ID, ConsentRequest: sent})
}

// AddAnswers states a person's answers, but leaves any no as it is.
func (s *Service) AddAnswers(ctx context.Context, accountID int64, who consents.Person, answers consents.Answers) error {
	_, err := s.state(ctx, statement{accountID, ConsentRequest{who, answers}, true})
	return err
}

func stateConsent(tx *storage.Tx, said statement) (consents.Consent, error) {
	if said.KeepsRefusals {
		stored, err := consents.Of(tx, said.AccountID, said.Person)
		if err != nil {
			return consents.Consent{}, err
		}
		said.Answers = consents.Joined(append(stored, consents.Consent{Answers: said.Answers}))
	}
	stated, err := consents.State(tx, said.AccountID, said.Person, said.Answers)
	if err != nil {
		return stated, err
	}
	return stated, webhooks.ConsentStated(tx, said.AccountID, said.Person, said.Answers)
}
