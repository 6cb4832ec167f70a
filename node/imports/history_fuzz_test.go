package imports_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"tapline/node/frame/change"
	"tapline/node/imports"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

func FuzzNoRowOfASourceBreaksTheAccount(f *testing.F) {
	const at = `"2026-01-15T08:00:00.000Z"`
	lists := []string{"apps", "link-templates", "links", "clicks", "app-installs", "app-opens", "events"}
	for i, row := range []string{
		`{"id":"a","name":"Orchard","fraud_block_rules":["emulator"],"created_at":` + at + `}`,
		`{"id":"t","name":"Flyer","target":"https://a.example"}`,
		`{"id":"l","slug":"pears","target":"https://a.example","click_count":3,"metadata":{"a":1},"created_at":` + at + `}`,
		`{"id":"c","link_slug":"pears","link_kind":"permanent","device_type":"ios","link_params":{"dec_label":"x"},"clicked_at":` + at + `}`,
		`{"id":"i","os":"ios","matched":true,"matched_slug":"pears","matched_click_id":"c","fraud_flags":[],"created_at":` + at + `}`,
		`{"id":"o","slug":"t_1","device_id":"d","created_at":` + at + `}`,
		`{"id":"e","type":"conversion","revenue":4.99,"revenue_base":4.99,"credited_slug":"pears","via_open":true,"created_at":` + at + `}`,
	} {
		f.Add(uint8(i), row)
	}
	n, accounts := nodetest.Start(f, "RATE_LIMIT_IP=0", "RATE_LIMIT_ACCOUNT=0"), 0
	f.Fuzz(func(t *testing.T, list uint8, row string) {
		source := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch path := strings.TrimPrefix(r.URL.Path, "/api/v1/"); {
			case path == lists[int(list)%len(lists)]:
				fmt.Fprintf(w, `{"data":[%s]}`, row)
			case strings.Contains(path, "/"):
				http.NotFound(w, r)
			default:
				fmt.Fprint(w, `{"data":[]}`)
			}
		}))
		defer source.Close()
		accounts++
		name := fmt.Sprint("orchard", accounts)
		account, keys, err := n.Issuer.CreateAccount(t.Context(), change.Operator, name, name+"@example.com")
		if err != nil {
			t.Fatal(err)
		}
		_, err = n.Importer.DecTog(t.Context(), change.Operator.In(account.ID), account, imports.Source{URL: source.URL, Key: "dtg_key"})
		if err != nil && strings.Contains(err.Error(), "panic") {
			t.Fatal(err)
		}
		for _, path := range append(lists, "analytics?interval=365d&group_by=link") {
			apitest.Client{T: t, URL: n.URL, Key: keys.Account}.Get(path).Want(http.StatusOK)
		}
	})
}
