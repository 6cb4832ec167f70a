// Package fetch calls an outside service within a time and a size.
package fetch

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

const maxHeaderBytes = 64 << 10

var transport = func() *http.Transport {
	t := http.DefaultTransport.(*http.Transport).Clone()
	t.MaxResponseHeaderBytes = maxHeaderBytes
	return t
}()

// Limits bound one call, with its whole answer.
type Limits struct {
	Timeout  time.Duration
	MaxBytes int64 // of the body, once it is decompressed
}

// Client keeps every call within the limits. Reading past MaxBytes is an error.
func (l Limits) Client() *http.Client {
	return &http.Client{Timeout: l.Timeout, Transport: boundedTransport(l.MaxBytes)}
}

// Status is the error of an answer that is not a 200.
type Status int

func (s Status) Error() string { return fmt.Sprintf("the answer's status is %d", int(s)) }

// Get fails for any status but 200.
func (l Limits) Get(ctx context.Context, url string) ([]byte, error) {
	status, body, err := l.call(ctx, http.MethodGet, url, "")
	if err == nil && status != http.StatusOK {
		return nil, Status(status)
	}
	return body, err
}

// PostText returns a status of 0 with an error.
func (l Limits) PostText(ctx context.Context, url, text string) (status int, body []byte, err error) {
	return l.call(ctx, http.MethodPost, url, text)
}

func (l Limits) call(ctx context.Context, method, url, text string) (int, []byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(text))
	if err != nil {
		return 0, nil, err
	}
	if text != "" {
		request.Header.Set("Content-Type", "text/plain")
	}
	response, err := l.Client().Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return 0, nil, err
	}
	return response.StatusCode, body, nil
}

type boundedTransport int64

func (maxBytes boundedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	response.Body = struct {
		io.Reader
		io.Closer
	}{AtMost(response.Body, int64(maxBytes)), response.Body}
	return response, nil
}

// AtMost is io.LimitReader, except that more bytes are an error and not the end.
func AtMost(answer io.Reader, maxBytes int64) io.Reader {
	return &boundedReader{io.LimitedReader{R: answer, N: maxBytes + 1}, maxBytes}
}

type boundedReader struct {
	rest     io.LimitedReader
	maxBytes int64
}

func (b *boundedReader) Read(into []byte) (int, error) {
	n, err := b.rest.Read(into)
	if b.rest.N == 0 {
		return 0, fmt.Errorf("the answer exceeds %d bytes", b.maxBytes)
	}
	return n, err
}
