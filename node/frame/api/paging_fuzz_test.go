package api_test

import (
	"encoding/base64"
	"net/http"
	"net/url"
	"testing"

	"tapline/node/frame/api"
	"tapline/node/frame/fields"
	"tapline/node/frame/web"
)

func FuzzACursorIsRefusedOrComesBackTheSame(f *testing.F) {
	f.Add("50", []byte(`["2027-01-15T08:00:00.000Z","0190-a"]`))
	f.Add("", []byte(`["9999-12-31T23:59:59.9999-00:01","\ud800",3]`))
	f.Add("-1", []byte(`[null,{}]`))
	paging := func(limit, cursor string) (int, api.Cursor, error) {
		address := &url.URL{RawQuery: url.Values{"limit": {limit}, "cursor": {cursor}}.Encode()}
		return (&api.Call{Request: &web.Request{Request: &http.Request{URL: address}}}).Paging(fields.Limit{Usual: 20, Most: 100})
	}
	f.Fuzz(func(t *testing.T, limitText string, pair []byte) {
		limit, after, err := paging(limitText, base64.RawURLEncoding.EncodeToString(pair))
		if err != nil || len(pair) == 0 {
			return
		}
		if _, again, err := paging("", string(after.Encode())); err != nil || again != after || limit < 1 || limit > 100 {
			t.Errorf("%d after %+v came back as %+v, %v", limit, after, again, err)
		}
	})
}
