package browser

import (
	"context"
	"os"
	"strconv"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"tapline/testenv/apitest"
)

// The controls that a screen reader could not name, or that the Tab key passes by.
const unusableControls = `[...document.querySelectorAll("a, button, summary, select, textarea, input:not([type=hidden])")]
	.filter((c) => c.matches("a:not([href]), [tabindex='-1']") || !(c.ariaLabel || c.labels?.length || c.textContent.trim() && !c.labels?.length && !c.matches("select, textarea")))
	.map((c) => c.outerHTML.slice(0, 120))`

// Camera is a tab of one width.
type Camera struct {
	*Tab
	T     *testing.T
	width string
}

// TakingScreenshots reports whether ScreenshotsEnv is set.
func TakingScreenshots() bool { return os.Getenv(ScreenshotsEnv) != "" }

// NewCamera opens a tab, whose width is "phone" or "wide".
func NewCamera(t *testing.T, chromium *Browser, width string, allowedErrors ...string) Camera {
	device := Laptop(apitest.Desktop)
	if width == "phone" {
		device = Phone(apitest.IPhone)
	}
	device.AllowedErrors = allowedErrors
	return Camera{chromium.Open(t, device), t, width}
}

// OnEachScreen walks on a phone and, for screenshots, on a laptop too.
func OnEachScreen(t *testing.T, chromium *Browser, walk func(Camera), allowedErrors ...string) {
	widths := []string{"phone"}
	if TakingScreenshots() {
		widths = append(widths, "wide")
	}
	for _, width := range widths {
		t.Run(width, func(t *testing.T) { walk(NewCamera(t, chromium, width, allowedErrors...)) })
	}
}

// Look checks the page, and takes its screenshots, light and dark.
func (c Camera) Look(name string) {
	c.T.Helper()
	c.WaitFor(`document.readyState == "complete"`)
	if c.width == "phone" && c.Eval(`document.documentElement.scrollWidth > screen.width`) == "true" {
		c.T.Errorf("%s is wider than a phone", name)
	}
	if controls := c.Eval(unusableControls); controls != "" {
		c.T.Errorf("%s has controls with no name, or out of the keyboard's reach: %s", name, controls)
	}
	if !TakingScreenshots() {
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

// Sees waits for a text, and looks at the page that has it.
func (c Camera) Sees(name, text string) {
	c.T.Helper()
	c.WaitFor(`document.body?.innerText.includes(` + strconv.Quote(text) + `)`)
	c.Look(name)
}

// TypeIn types into the field of a name.
func (c Camera) TypeIn(name, keys string) {
	c.T.Helper()
	c.Do(chromedp.SendKeys(chromedp.CSS("[name="+name+"]"), keys))
}
