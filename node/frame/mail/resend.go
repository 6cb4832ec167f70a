package mail

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
)

type resend struct{ url, key, from string }

func (r resend) send(ctx context.Context, message Message) error {
	body, err := json.Marshal(map[string]string{"from": r.from, "to": message.To, "subject": message.Subject, "text": message.Text})
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.url, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+r.key)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Tapline")
	request.Header.Set("Idempotency-Key", fmt.Sprintf("%x", sha256.Sum256(body))) // a retry sends no second copy
	response, err := limits.Client().Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		return nil
	}
	var problem struct{ Name string } // its message may quote the address
	_ = json.NewDecoder(response.Body).Decode(&problem)
	return fmt.Errorf("the answer from Resend was %d %s", response.StatusCode, problem.Name)
}
