package sdkapi_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
	"tapline/testenv/sdktest"
)

// BenchmarkCalls times one call after another over loopback, with the client's work and the disk's.
func BenchmarkCalls(b *testing.B) {
	n := nodetest.Start(b, "RATE_LIMIT_DEVICE=0", "RATE_LIMIT_IP=0", "RATE_LIMIT_ACCOUNT=0", "ROOT_DOMAIN=links.example")
	w := sdktest.NewWorld(b, n)
	url, server := shelf(w), w.ServerKey("write").Plain()
	w.SDK = w.SDK.Plain()
	longURL := url + "/a/b?" + strings.Repeat("key=value+of+some+length&", 600)
	made := 0
	for _, c := range []struct {
		name string
		call func() apitest.Response
	}{
		{"open", func() apitest.Response { return open(w, url) }},
		{"open of 15 KB", func() apitest.Response { return open(w, longURL) }},
		{"open without a record", func() apitest.Response { return open(w, url, "record", false) }},
		{"sdk-config", func() apitest.Response { return w.SDK.Get("sdk-config") }},
		{"share link", func() apitest.Response { return w.SDK.Post("share-links", object{}) }},
		{"new link by a server key", func() apitest.Response {
			made++
			return server.Post("links", object{"slug": fmt.Sprint("link-", made), "lable": "misspelt"})
		}},
		{"openapi.json", func() apitest.Response { return w.Visitor().Get("/openapi.json") }},
		{"tarball", func() apitest.Response { return w.Visitor().Get("/sdk/tapline-sdk.tgz") }},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if status := c.call().Status; status >= http.StatusBadRequest {
					b.Fatalf("the answer was %d", status)
				}
			}
		})
	}
}
