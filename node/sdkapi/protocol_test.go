package sdkapi_test

import (
	"cmp"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

func protocolPage() string { return string(testenv.Must(os.ReadFile("../../docs/protocol.md"))) }

func TestTheProtocolsExamplesPrintWhatThePageSays(t *testing.T) {
	testenv.Slow(t, "it runs a shell")
	t.Parallel()
	for _, program := range []string{"bash", "curl", "jq"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	n := nodetest.Start(t)
	acme := n.NewAccount("acme")
	acme.Owner.Post("apps", `{"name":"Acme","android_store_url":"https://play.google.com/store/apps/details?id=com.acme"}`).
		Want(http.StatusCreated)
	acme.Owner.Post("links", `{"slug":"spring","metadata":{"coupon":"SPRING"}}`).Want(http.StatusCreated)

	var script, want strings.Builder
	page := strings.ReplaceAll(protocolPage(), "localhost:8787", n.Hosts.Base.Host)
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(page, -1) {
		script.WriteString(block[1])
		for _, printed := range regexp.MustCompile(`(?m)^# ([{"].*\n)`).FindAllStringSubmatch(block[1], -1) {
			want.WriteString(printed[1])
		}
	}
	shell := exec.CommandContext(t.Context(), "bash", "-ec", script.String())
	shell.Env = []string{"PATH=" + os.Getenv("PATH"), "key=" + acme.SDK.Key}
	if got, err := shell.CombinedOutput(); err != nil || string(got) != want.String() {
		t.Errorf("the examples printed (%v):\n%s\nand the page says:\n%s", err, got, &want)
	}
}

func TestTheProtocolNamesEveryFieldOfItsCalls(t *testing.T) {
	t.Parallel()
	page := protocolPage()
	document := testenv.Must(apitest.LoadDocument([]byte(nodetest.Start(t).Visitor().Get("/openapi.json").Body)))
	for _, path := range []string{"sdk-config", "app-installs", "app-installs/{id}/claim", "open", "events", "device-ping"} {
		item := document.Paths.Value("/api/v1/" + path)
		operation := cmp.Or(item.Post, item.Get)
		schemas := []*openapi3.SchemaRef{operation.Responses.Status(http.StatusOK).Value.Content.Get("application/json").Schema}
		if body := operation.RequestBody; body != nil {
			schemas = append(schemas, body.Value.Content.Get("application/json").Schema)
		}
		for i := 0; i < len(schemas); i++ {
			for name, property := range schemas[i].Value.Properties {
				if name == "events" {
					schemas = append(schemas, property.Value.Items)
				}
				if !strings.Contains(page, "`"+name+"`") && !strings.Contains(page, `"`+name+`"`) {
					t.Errorf("docs/protocol.md does not name %s, of %s", name, path)
				}
			}
		}
	}
}
