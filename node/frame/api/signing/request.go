package signing

import (
	"bytes"
	"context"
	"net/http"
	"strings"
)

// NewRequest builds a request that is not yet signed, with the key if there is one.
// A path with no leading slash is under /api/v1.
func NewRequest(ctx context.Context, baseURL, key, method, path string, body []byte) (*http.Request, error) {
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
		request.Header.Set("Authorization", "Bearer "+key)
	}
	return request, nil
}
