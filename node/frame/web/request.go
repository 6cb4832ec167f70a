package web

import (
	"encoding/binary"
	"math/rand/v2"
	"net/http"
	"regexp"

	"github.com/google/uuid"

	"tapline/storage"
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

// ReadIn puts the request's later reads in a lane.
func (r *Request) ReadIn(lane storage.Lane, accountID int64) {
	r.Request = r.WithContext(lane.For(r.Context(), accountID))
}
