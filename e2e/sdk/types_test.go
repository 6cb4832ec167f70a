package sdk

import (
	"flag"
	"os/exec"
	"path/filepath"
	"testing"

	"tapline/e2e/harness"
	"tapline/testenv"
)

var update = flag.Bool("update", false, "write the SDK's types and methods from /openapi.json")

func TestTheTypesAreThoseOfTheAPI(t *testing.T) {
	t.Parallel()
	testenv.NodePackages(t, "sdk")
	n := harness.NewNode(t, "api")
	n.Start()
	if !*update {
		runTool(t, "tools/openapi.js", n.URL, "--check")
		return
	}
	runTool(t, "tools/openapi.js", n.URL)
	runTool(t, "tools/declarations.js")
}

func runTool(t *testing.T, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "node", args...)
	command.Dir = filepath.Join(testenv.Root(t), "sdk")
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", args[0], err, output)
	}
}
