package web

import (
	"errors"
	"fmt"
	"io"
	"net/http"

	"tapline/node/frame/refusal"
	"tapline/node/frame/web/inflight"
	"tapline/storage"
)

// countedBody charges a body to its connection as it arrives, whoever reads it.
type countedBody struct {
	io.ReadCloser
	conn *inflight.Conn
}

func (b countedBody) Read(p []byte) (int, error) {
	n, err := b.conn.Await(func() (int, error) { return b.ReadCloser.Read(p) })
	if err != nil && b.conn.IsCutOff() {
		return 0, inflight.ErrBusy
	}
	// A buffer that grows holds its old bytes beside the new.
	if refused := b.conn.Hold(2 * n); refused != nil {
		return 0, refused
	}
	return n, err
}

// Hold counts memory that a handler is about to take, until the request ends. Its error is a 503.
func (r *Request) Hold(bytes int) error { return r.conn.Hold(bytes) }

// Holding is q for rows that go into the answer. Their memory is counted, and
// waited for, as they are read.
func (r *Request) Holding(q storage.Querier) storage.Querier {
	return storage.Metered(q, func(bytes int) error { return r.Hold(2 * bytes) }) // as rows, and in the encoder
}

// Identify has the request's memory count against its sender, and not against a proxy.
func (r *Request) Identify(caller inflight.Caller) { r.conn.Identify(caller) }

// ReadBody returns a request's body, or a 413 if it is over limit bytes.
func ReadBody(w http.ResponseWriter, r *Request, limit int64) ([]byte, error) {
	if r.ContentLength <= limit {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
		if err == nil || errors.Is(err, inflight.ErrBusy) {
			return body, err
		}
		if _, over := errors.AsType[*http.MaxBytesError](err); !over {
			// The SDK keeps a batch after a 408, and discards it after a 400.
			return nil, refusal.New(http.StatusRequestTimeout, "request_timeout", "The request body did not arrive whole")
		}
	}
	return nil, refusal.New(http.StatusRequestEntityTooLarge, "payload_too_large", fmt.Sprintf("The request body exceeds %d bytes", limit))
}

// SkipBody reads past the body of a refused request, in no memory. Many clients
// see an answer only once they have sent everything.
func SkipBody(r *Request, limit int64) {
	if counted, ok := r.Body.(countedBody); ok && r.ContentLength <= limit {
		_, _ = r.conn.Await(func() (int, error) { // the refusal stands either way
			n, err := io.CopyN(io.Discard, counted.ReadCloser, limit)
			return int(n), err
		})
	}
}
