package web

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"regexp"

	"github.com/google/uuid"

	"tapline/node/refusal"
)

const requestIDHeader = "X-Request-Id"

var callerRequestID = regexp.MustCompile(`^[A-Za-z0-9._:-]{8,128}$`)

func requestID(r *http.Request) string {
	if sent := r.Header[requestIDHeader]; len(sent) > 0 && callerRequestID.MatchString(sent[0]) {
		return sent[0]
	}
	// It only has to be unique, and every tap needs one.
	var id uuid.UUID
	binary.BigEndian.PutUint64(id[:], rand.Uint64()&^0xf000|0x4000)
	binary.BigEndian.PutUint64(id[8:], rand.Uint64()>>2|1<<63)
	return id.String()
}

// ReadBody returns a request's body, or a 413 if it is over limit bytes.
func ReadBody(w http.ResponseWriter, r *Request, limit int64) ([]byte, error) {
	if r.ContentLength <= limit {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
		if err == nil {
			return body, nil
		}
		if _, over := errors.AsType[*http.MaxBytesError](err); !over {
			// The SDK keeps a batch after a 408, and discards it after a 400.
			return nil, refusal.New(http.StatusRequestTimeout, "request_timeout", "The request body did not arrive whole")
		}
	}
	return nil, refusal.New(http.StatusRequestEntityTooLarge, "payload_too_large", fmt.Sprintf("The request body exceeds %d bytes", limit))
}
