// Package browser drives headless Chromium from a test. A console error, which
// includes a breach of the page's Content-Security-Policy, fails the test.
package browser

import (
	"context"
	"os"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"tapline/testenv"
)

// ScreenshotsEnv names the directory that screenshots go to. Unset, none is taken.
const ScreenshotsEnv = "TAPLINE_SCREENSHOTS"

const patience = time.Minute

// Browser is one Chromium process, which ends with its test.
type Browser struct{ ctx context.Context }

// Start finds Chromium on PATH. It can reach only this machine.
func Start(t testing.TB) *Browser {
	t.Helper()
	testenv.SlowLogic(t, "starts a browser")
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(testenv.Program(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // it refuses to start as root otherwise
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE *.localhost"),
	}
	for _, flag := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run",
		"disable-background-networking", "disable-component-update", "disable-sync",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	ctx, stop := chromedp.NewContext(allocator)
	t.Cleanup(stop)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("start Chromium: %v", err)
	}
	return &Browser{ctx}
}
