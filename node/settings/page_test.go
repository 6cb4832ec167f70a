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
		"Each setting is an environment variable, and the same name as a flag: `HTTP_ADDR` is `--http-addr`.\n" +
		"A blank variable counts as unset, and a bad value stops the node at its start.\n" +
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
