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

// Limits bound one call, with its whole answer.
type Limits struct {
	Timeout  time.Duration
	MaxBytes int64
}

// Get fails for any status but 200.
func (l Limits) Get(ctx context.Context, url string) ([]byte, error) {
	status, body, err := l.call(ctx, http.MethodGet, url, "")
	if err == nil && status != http.StatusOK {
		return nil, fmt.Errorf("the answer's status is %d", status)
	}
	return body, err
}

// PostText returns a status of 0 with an error.
func (l Limits) PostText(ctx context.Context, url, text string) (status int, body []byte, err error) {
	return l.call(ctx, http.MethodPost, url, text)
}

func (l Limits) call(ctx context.Context, method, url, text string) (int, []byte, error) {
	ctx, cancel := context.WithTimeout(ctx, l.Timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(text))
	if err != nil {
		return 0, nil, err
	}
	if text != "" {
		request.Header.Set("Content-Type", "text/plain")
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, l.MaxBytes+1))
	if err != nil {
		return 0, nil, err
	} else if int64(len(body)) > l.MaxBytes {
		return 0, nil, fmt.Errorf("the answer exceeds %d bytes", l.MaxBytes)
	}
	return response.StatusCode, body, nil
}
