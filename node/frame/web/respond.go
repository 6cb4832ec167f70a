package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"

	"tapline/node/frame/refusal"
	"tapline/storage"
)

// ErrorEnvelope is the body of every error.
type ErrorEnvelope struct {
	Error ErrorObject `json:"error"`
}

// ErrorObject is a refusal with the request that it answers.
type ErrorObject struct {
	refusal.Body
	RequestID string `json:"request_id"`
}

// WriteJSON sends v. If it cannot be encoded, nothing is sent.
func WriteJSON(w http.ResponseWriter, status int, v any) error {
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		return err
	}
	Write(w, status, "application/json; charset=utf-8", body.Bytes())
	return nil
}

// Write sends a whole body.
func Write(w http.ResponseWriter, status int, contentType string, body []byte) {
	header := w.Header()
	header.Set("Content-Type", contentType)
	header.Set("Content-Length", strconv.Itoa(len(body)))
	header.Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_, _ = w.Write(body) // a client that left needs no answer
}

// Refusal returns what a client is told of err. It never tells of internals.
func Refusal(err error) *refusal.Error {
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		return refused
	}
	if errors.Is(err, storage.ErrUnavailable) || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return refusal.New(http.StatusServiceUnavailable, "unavailable", "The service cannot answer this just now; try again shortly")
	}
	return refusal.New(http.StatusInternalServerError, "internal_error", "Internal error")
}

func writeError(w http.ResponseWriter, r *Request, err error) {
	refused := Refusal(err)
	status, body := refused.Status, any(ErrorEnvelope{ErrorObject{refused.Body, r.ID}})
	if r.Word != nil {
		status, body = r.Word(refused)
	}
	if status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "5") // the SDK waits for at most 10 s, and an election is over sooner
	}
	w.Header().Set("Cache-Control", "no-store")
	_ = WriteJSON(w, status, body) // plain values always encode
}
