package settings_test

import (
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"tapline/node/settings"
	"tapline/storage/accounts"
)

func TestEverySettingIsAVariableAndTheSameFlag(t *testing.T) {
	for _, flag := range kong.Must(&settings.Settings{}, kong.NoDefaultHelp()).Model.Flags {
		want := strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if len(flag.Envs) == 0 || flag.Envs[0] != want || flag.Help == "" {
			t.Errorf("--%s has the variables %q and the help %q", flag.Name, flag.Envs, flag.Help)
		}
	}
}

func TestHowLinksArePrinted(t *testing.T) {
	for assignments, want := range map[string]string{
		"":                                    "http://localhost:9000/r/orchard/pears",
		"PUBLIC_BASE_URL=https://go.example/": "https://go.example/r/orchard/pears",
		"ROOT_DOMAIN=Links.Example":           "https://orchard.links.example/pears",
		"ROOT_DOMAIN=links.test:81 PUBLIC_BASE_URL=http://links.test:81": "http://orchard.links.test:81/pears",
		"ROOT_DOMAIN=links.example LINK_URL_MODE=path":                   "http://localhost:9000/r/orchard/pears",
		"LINK_URL_MODE=subdomain":                                        "http://localhost:9000/r/orchard/pears",
	} {
		s, err := settings.Parse(strings.Fields(assignments)...)
		if err == nil {
			err = s.Complete()
		}
		if err != nil {
			t.Fatal(err)
		}
		if got := s.Hosts.Resolve("9000").LinkURL(accounts.Account{Username: "orchard"}, "pears"); got != want {
			t.Errorf("%s: %s, want %s", assignments, got, want)
		}
	}
}
