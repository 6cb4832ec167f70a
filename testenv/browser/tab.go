package browser

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/device"
)

// Device is what a tab pretends to be.
type Device struct {
	UserAgent     string
	Language      string // Accept-Language; "" is English
	Width, Height int64
	Touch, Dark   bool
	// AllowedErrors are parts of the console errors that the test expects.
	AllowedErrors []string
}

// Phone has a touch screen of 390 by 844.
func Phone(userAgent string) Device {
	return Device{UserAgent: userAgent, Width: 390, Height: 844, Touch: true}
}

// Laptop has a screen of 1280 by 800.
func Laptop(userAgent string) Device { return Device{UserAgent: userAgent, Width: 1280, Height: 800} }

// Tab is one page of the browser. Its methods fail its test.
type Tab struct {
	t   testing.TB
	ctx context.Context
}

// Open returns an empty tab, which closes with t. Tabs share their cookies.
func (b *Browser) Open(t testing.TB, d Device) *Tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(b.ctx)
	var watching sync.WaitGroup
	t.Cleanup(func() { closeTab(); watching.Wait() })
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("open a tab: %v", err)
	}
	messages := chromedp.Console(ctx)
	watching.Go(func() {
		for message, err := range messages {
			if err != nil {
				return // the tab has closed
			}
			expected := slices.ContainsFunc(d.AllowedErrors, func(part string) bool { return strings.Contains(message.Text, part) })
			if (message.Type == chromedp.ConsoleError || message.IsException()) && !expected {
				t.Errorf("console of %s: %s", message.URL, message.Text)
			}
		}
	})
	tab := &Tab{t, ctx}
	tab.Do(chromedp.Emulate(device.Info{Width: d.Width, Height: d.Height, Scale: 2, Mobile: d.Touch, Touch: d.Touch}), d.emulate())
	return tab
}

func (d Device) emulate() chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: "light"}
		if d.Dark {
			scheme.Value = "dark"
		}
		_, media := chromedp.Call(ctx, emulation.SetEmulatedMedia,
			emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{scheme}})
		_, agent := chromedp.Call(ctx, emulation.SetUserAgentOverride,
			emulation.SetUserAgentOverrideParams{UserAgent: d.UserAgent, AcceptLanguage: d.Language})
		_, touch := chromedp.Call(ctx, emulation.SetTouchEmulationEnabled,
			emulation.SetTouchEmulationEnabledParams{Enabled: d.Touch, MaxTouchPoints: 5})
		return errors.Join(media, agent, touch)
	})
}

// Do runs any of chromedp's actions.
func (tab *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	Run(tab, chromedp.Steps(steps...))
}

// Run is Do for an action with a result.
func Run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatal(err)
	}
	return result
}

// Visit waits for a page to load.
func (tab *Tab) Visit(url string) {
	tab.t.Helper()
	tab.Do(chromedp.Navigate(url))
}

// Click waits for the element of a CSS selector to be visible, and clicks it.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.Do(chromedp.Click(chromedp.CSS(selector)))
}

// Eval returns a JavaScript expression's value, as a string.
func (tab *Tab) Eval(expression string) string {
	tab.t.Helper()
	return Run(tab, chromedp.Evaluate[string]("String("+expression+")"))
}

// WaitFor polls a JavaScript condition, across navigations.
func (tab *Tab) WaitFor(condition string) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	for {
		if met, _ := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+condition+")")); met { // it fails between two pages
			return
		}
		select {
		case <-ctx.Done():
			tab.t.Fatalf("%s never held, at %s", condition, tab.Eval("location.href"))
		case <-time.After(25 * time.Millisecond):
		}
	}
}

// Screenshot saves the whole page as <name>.png, if ScreenshotsEnv is set.
func (tab *Tab) Screenshot(name string) {
	tab.t.Helper()
	dir := os.Getenv(ScreenshotsEnv)
	if dir == "" {
		return
	}
	picture := Run(tab, chromedp.FullScreenshot(100))
	if err := errors.Join(os.MkdirAll(dir, 0o755), os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o644)); err != nil {
		tab.t.Fatal(err)
	}
}
