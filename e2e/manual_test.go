package e2e

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tapline/e2e/harness"
	"tapline/node/accounts"
	"tapline/storage/jobruns"
	"tapline/testenv"
)

func readSource(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(testenv.Root(t), name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheArchitectureNamesEveryFolderOfNode(t *testing.T) {
	page := readSource(t, "docs/architecture.md")
	entries, err := os.ReadDir(filepath.Join(testenv.Root(t), "node"))
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if entry.IsDir() && !strings.Contains(page, "\n| `node/"+entry.Name()+"` |") {
			t.Errorf("docs/architecture.md has no line for node/%s", entry.Name())
		}
	}
}

// walkThrough returns the files that the page on adding a feature writes or changes.
func walkThrough(t *testing.T) map[string]string {
	page, files := readSource(t, "docs/adding-a-feature.md"), map[string]string{}
	for _, block := range regexp.MustCompile("(?s)\n`([\\w/.]+)`\n\n```\\w+\n(.*?)```").FindAllStringSubmatch(page, -1) {
		files[block[1]] = block[2]
	}
	const imports, function = "import (\n", "addFeatures() {\n"
	line := regexp.MustCompile(`\tadd\(n, .*\n`).FindString(page)
	edit := strings.NewReplacer(imports, imports+"\t\"tapline/node/notes\"\n", function, function+line)
	files["node/features.go"] = edit.Replace(readSource(t, "node/features.go"))
	return files
}

func TestTheWalkThroughAddsATableAJobRoutesAndAPage(t *testing.T) {
	t.Parallel()
	n := harness.NewNode(t, "notes")
	n.Binary = harness.BinaryWithFiles(t, walkThrough(t))
	n.Start()
	n.AwaitCaughtUp()
	account := n.Seed()
	// An apitest.Client would check these routes against the document of a node without them.
	n.Env = append(n.Env, "TAPLINE_URL="+n.URL, "TAPLINE_KEY="+account.APIKey)
	if answer, err := n.Try("api", "POST", "notes", `{"text":""}`); err == nil || !strings.Contains(answer, "text is required") {
		t.Errorf("an empty note got %s, %v", answer, err)
	}
	if _, err := n.Try("api", "POST", "notes", `{"text":"From the API"}`); err != nil {
		t.Fatal(err)
	}

	jar, _ := cookiejar.New(nil) // it fails for no options
	browser := http.Client{Jar: jar}
	read := func(response *http.Response, err error) string {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		if err != nil || response.StatusCode != http.StatusOK {
			t.Fatalf("got %d, %v: %s", response.StatusCode, err, body)
		}
		return string(body)
	}
	link := harness.Run[accounts.LoginLink](n, "account", "login-link", "--username", account.Username)
	read(browser.Get(link.URL)) //nolint:bodyclose // read closes it
	origin, _, _ := strings.Cut(link.URL, "/dashboard")
	page := read(browser.PostForm(origin+"/dashboard/"+account.Username+"/notes", url.Values{"text": {"From the form"}})) //nolint:bodyclose // read closes it
	listed, err := n.Try("api", "GET", "notes")
	if err != nil {
		t.Fatal(err)
	}
	for _, shown := range []string{page, listed} {
		if !strings.Contains(shown, "From the API") || !strings.Contains(shown, "From the form") {
			t.Errorf("a note is missing from %s", shown)
		}
	}

	for _, job := range []string{"unpin-notes", "sweep"} {
		if run := harness.Run[jobruns.Run](n, "jobs", "run", job); run.Status != jobruns.Succeeded {
			t.Errorf("%s: %+v", job, run)
		}
	}
	if pinned := n.Count(`SELECT count(*) FROM notes WHERE pinned_at IS NOT NULL`); pinned != 2 {
		t.Errorf("%d new notes are pinned, and want 2", pinned)
	}
}
