package signing

import (
	"bytes"
	"context"
	"net/http"
	"strings"
	"time"
)

// NewRequest builds a signed request. A path with no leading slash is under
// /api/v1. With no key the request is left unsigned.
func NewRequest(ctx context.Context, baseURL, key, method, path string, body []byte, now time.Time) (*http.Request, error) {
	if !strings.HasPrefix(path, "/") {
		path = "/api/v1/" + strings.TrimPrefix(path, "api/v1/")
	}
	request, err := http.NewRequestWithContext(ctx, method, strings.TrimRight(baseURL, "/")+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	if len(body) > 0 {
		request.Header.Set("Content-Type", "application/json")
	}
	if key != "" {
		Sign(request.Header, key, body, now)
	}
	return request, nil
}
