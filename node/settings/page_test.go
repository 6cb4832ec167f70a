package settings_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"tapline/node/settings"
)

var update = flag.Bool("update", false, "rewrite docs/settings.md")

const (
	pagePath = "../../docs/settings.md"
	pageHead = "# Settings\n\n<!-- Generated: go test ./node/settings -update -->\n\n" +
		"Give a setting as an environment variable, or as a flag of the same name. These two commands do the same:\n\n" +
		"```sh\nHTTP_ADDR=127.0.0.1:9000 tapline serve\ntapline serve --http-addr 127.0.0.1:9000\n```\n\n" +
		"A node reads its settings when it starts, and a bad value stops it there. A blank variable counts as unset.\n" +
		"Turn a switch such as `OFFLINE` on with `1`, and off with `0`.\n\n" +
		"Every command takes `DATA_DIR` (`./data`), which holds the database, the log, the outbox and the admin socket.\n"
)

func TestThePageListsEverySetting(t *testing.T) {
	var page strings.Builder
	page.WriteString(pageHead)
	group, asText := "", strings.NewReplacer("<", "&lt;", "|", `\|`)
	for _, setting := range kong.Must(&settings.Settings{}, kong.NoDefaultHelp()).Model.Flags {
		if setting.Hidden {
			continue
		}
		if setting.Group.Title != group {
			group = setting.Group.Title
			fmt.Fprintf(&page, "\n## %s\n\n| Setting | Default | Meaning |\n|---|---|---|\n", group)
		}
		standard := setting.Default
		if standard != "" {
			standard = "`" + standard + "`"
		}
		fmt.Fprintf(&page, "| `%s` | %s | %s |\n", setting.Envs[0], standard, asText.Replace(setting.Help))
	}
	if *update {
		if err := os.WriteFile(pagePath, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if written, err := os.ReadFile(pagePath); err != nil || string(written) != page.String() {
		t.Errorf("docs/settings.md is out of date: run this test with -update (%v)", err)
	}
}
