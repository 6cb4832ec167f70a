package web

import (
	"fmt"
	"net/http"
	"runtime/debug"
	"time"
)

// exchange is one request and the status of its answer.
type exchange struct {
	http.ResponseWriter
	request  Request
	handler  Handler
	status   int
	patience time.Duration
}

func (x *exchange) WriteHeader(status int) {
	x.status = status
	x.renewDeadline() // for an answer with no body
	x.ResponseWriter.WriteHeader(status)
}

func (x *exchange) Write(p []byte) (int, error) {
	if x.status == 0 {
		x.status = http.StatusOK
	}
	x.renewDeadline()
	return x.request.conn.Send(len(p), func() (int, error) { return x.ResponseWriter.Write(p) })
}

func (x *exchange) renewDeadline() {
	_ = http.NewResponseController(x.ResponseWriter).SetWriteDeadline(time.Now().Add(x.patience)) // the write reports a closed connection
}

func (x *exchange) Unwrap() http.ResponseWriter { return x.ResponseWriter }

func (x *exchange) run() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return x.handler(x, &x.request)
}
