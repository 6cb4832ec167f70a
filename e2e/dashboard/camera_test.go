package dashboard_test

import (
	"context"
	"os"
	"strconv"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"tapline/testenv/apitest"
	"tapline/testenv/browser"
)

// The controls that a screen reader could not name, or that the Tab key passes by.
const unusableControls = `[...document.querySelectorAll("a, button, summary, select, textarea, input:not([type=hidden])")]
	.filter((c) => c.matches("a:not([href]), [tabindex='-1']") || !(c.ariaLabel || c.labels?.length || c.textContent.trim() && !c.labels?.length && !c.matches("select, textarea")))
	.map((c) => c.outerHTML.slice(0, 120))`

// camera is a tab of one width.
type camera struct {
	*browser.Tab
	t     *testing.T
	width string
}

func takingScreenshots() bool { return os.Getenv(browser.ScreenshotsEnv) != "" }

func newCamera(t *testing.T, chromium *browser.Browser, width string, allowedErrors ...string) camera {
	device := browser.Laptop(apitest.Desktop)
	if width == "phone" {
		device = browser.Phone(apitest.IPhone)
	}
	device.AllowedErrors = allowedErrors
	return camera{chromium.Open(t, device), t, width}
}

// onEachScreen walks on a phone and, for screenshots, on a laptop too.
func onEachScreen(t *testing.T, chromium *browser.Browser, walk func(camera), allowedErrors ...string) {
	widths := []string{"phone"}
	if takingScreenshots() {
		widths = append(widths, "wide")
	}
	for _, width := range widths {
		t.Run(width, func(t *testing.T) { walk(newCamera(t, chromium, width, allowedErrors...)) })
	}
}

// look checks the page, and takes its screenshots, light and dark.
func (c camera) look(name string) {
	c.t.Helper()
	c.WaitFor(`document.readyState == "complete"`)
	if c.width == "phone" && c.Eval(`document.documentElement.scrollWidth > screen.width`) == "true" {
		c.t.Errorf("%s is wider than a phone", name)
	}
	if controls := c.Eval(unusableControls); controls != "" {
		c.t.Errorf("%s has controls with no name, or out of the keyboard's reach: %s", name, controls)
	}
	if !takingScreenshots() {
		return
	}
	for _, scheme := range []string{"dark", "light"} {
		c.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
			features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
			_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
			return err
		}))
		c.Screenshot(c.width + "-" + scheme + "-" + name)
	}
}

// sees waits for a text, and looks at the page that has it.
func (c camera) sees(name, text string) {
	c.t.Helper()
	c.WaitFor(`document.body?.innerText.includes(` + strconv.Quote(text) + `)`)
	c.look(name)
}
