package sdk

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// project is a user's, with a cache of its own.
type project struct{ dir, cache string }

func newProject(t *testing.T) project {
	t.Helper()
	home := t.TempDir()
	p := project{dir: filepath.Join(home, "project"), cache: filepath.Join(home, "cache")}
	if err := os.Mkdir(p.dir, 0o700); err != nil {
		t.Fatal(err)
	}
	manifest := `{"name": "shop", "version": "1.0.0", "type": "module"}`
	if err := os.WriteFile(filepath.Join(p.dir, "package.json"), []byte(manifest), 0o600); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p project) npm(t *testing.T, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "npm", args...)
	command.Dir = p.dir
	command.Env = append(os.Environ(), "npm_config_cache="+p.cache, "npm_config_noproxy=127.0.0.1",
		"npm_config_audit=false", "npm_config_fund=false", "npm_config_update_notifier=false")
	var stderr strings.Builder
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("npm %s: %v\n%s%s", strings.Join(args, " "), err, output, &stderr)
	}
	return string(output)
}
