// Package admin is the socket through which commands reach a running node.
// Whoever can open the data directory is the operator, so it needs no key.
package admin

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"

	"tapline/node/frame/table"
	"tapline/node/frame/upload"
)

// None is the input or the result of an operation that has none.
type None struct{}

// Op is one operation, shared by the command that asks and the node that answers.
type Op[In, Out any] struct{ Name string }

// frame is one line of an answer: any progress, then the result or the error.
type frame[Out any] struct {
	Progress string `json:"progress,omitempty"`
	Error    string `json:"error,omitempty"`
	Result   *Out   `json:"result,omitempty"`
}

type progressKey struct{}

// Progress shows a line to whoever asked for the operation that ctx belongs to.
func Progress(ctx context.Context, format string, args ...any) {
	if show, ok := ctx.Value(progressKey{}).(func(string)); ok {
		show(fmt.Sprintf(format, args...))
	}
}

// WithProgress returns a context whose progress goes to show. It serves both
// ends: pass it to Call, or to a handler that is called directly.
func WithProgress(ctx context.Context, show func(line string)) context.Context {
	return context.WithValue(ctx, progressKey{}, show)
}

// Handler is an operation with what answers it.
type Handler struct {
	Pattern string // for an http.ServeMux
	Serve   http.HandlerFunc
}

// Handle returns the node's end of the operation.
func (op Op[In, Out]) Handle(handler func(context.Context, In) (Out, error)) Handler {
	return Handler{Pattern: "POST /" + op.Name, Serve: func(w http.ResponseWriter, r *http.Request) {
		var sending sync.Mutex
		send := func(f frame[Out]) {
			sending.Lock()
			defer sending.Unlock()
			if err := json.NewEncoder(w).Encode(f); err != nil {
				_ = json.NewEncoder(w).Encode(frame[Out]{Error: err.Error()}) // fails too if the caller has left
			}
			_ = http.NewResponseController(w).Flush()
		}
		done, err := upload.AwaitTurn(r.Context(), r.ContentLength) // no budget counts the operator's files
		if err != nil {
			return // the caller has left
		}
		defer done()
		var in In
		var out Out
		body := bytes.NewBuffer(make([]byte, 0, min(max(r.ContentLength, 0), 2*table.MaxBytes)+bytes.MinRead))
		if _, err = body.ReadFrom(r.Body); err == nil {
			err = json.Unmarshal(body.Bytes(), &in)
		}
		if err == nil {
			out, err = handler(WithProgress(r.Context(), func(line string) { send(frame[Out]{Progress: line}) }), in)
		}
		if err != nil {
			send(frame[Out]{Error: err.Error()})
		} else {
			send(frame[Out]{Result: &out})
		}
	}}
}

// Call asks the node whose data directory is dir.
func (op Op[In, Out]) Call(ctx context.Context, dir string, in In) (out Out, err error) {
	body, err := json.Marshal(in)
	if err != nil {
		return out, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://node/"+op.Name, bytes.NewReader(body))
	if err != nil {
		return out, err
	}
	transport := http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return dial(ctx, dir)
	}}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return out, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return out, fmt.Errorf("the running node does not know %q: it is another release than this command", op.Name)
	}
	for frames := json.NewDecoder(response.Body); ; {
		var f frame[Out]
		switch err := frames.Decode(&f); {
		case err != nil:
			return out, fmt.Errorf("the node stopped before it answered: %w", err)
		case f.Error != "":
			return out, errors.New(f.Error)
		case f.Progress != "":
			Progress(ctx, "%s", f.Progress)
		case f.Result != nil:
			return *f.Result, nil
		default:
			return out, nil
		}
	}
}
