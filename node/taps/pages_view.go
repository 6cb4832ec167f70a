package taps

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"html/template"
	"net/url"
	"strings"
	"unicode"

	"tapline/node/decisions/routing"
	"tapline/node/decisions/useragent"
	"tapline/node/frame/qrcode"
)

const (
	pageQRSize    = 220  // pixels
	maxCopiedLink = 2048 // bytes, which is what an app can report
	tints         = 6    // in the style sheet
)

// pageView is what the templates show.
type pageView struct {
	Page, Nonce string
	Words       *words
	Title, Text string
	Icon        string // of a notice

	AppName string
	Initial string // stands for the app's icon
	Tint    uint32
	Card    *card

	ClickID     string       // "" where nothing is to be reported
	Profile     bool         // the page reads the screen and the device's settings
	CopiedLink  string       // "" where nothing is to be copied
	Destination template.URL // routing has checked it, and html/template would refuse tel: or an app's scheme
	Onward      onward
	Intent      string
	IOS, Meta   bool
	AppFirst    bool // the page tries the app, whose button comes before the store's
	OpenButtons []openButton

	QR                  template.HTML
	Address             string // the canonical URL, as people read it
	AppStore, PlayStore string
}

// onward is the button that leads to the destination.
type onward struct {
	Label, Beacon string
	ToStore       bool
}

type openButton struct {
	Label string
	URL   template.URL // its scheme is the app's, which html/template would refuse
}

// card is a page's Open Graph tags.
type card struct {
	routing.Card
	URL, Type string
}

func linkView(words *words, link *routing.Link, tap *routing.Tap, d *routing.Decision) (*pageView, error) {
	own := link.Card()
	v := &pageView{
		Words: words, AppName: own.AppName, Initial: initial(own.AppName),
		Tint:  crc32.ChecksumIEEE([]byte(own.AppName)) % tints,
		Title: cmp.Or(own.AppName, words.OpenInApp), Destination: template.URL(d.Location), Onward: onwardTo(words, d),
		Intent: d.Intent, IOS: tap.Agent.Class == useragent.IOS, Meta: tap.Agent.Meta,
	}
	if d.Counts {
		v.ClickID, v.Profile = tap.ClickID, link.App == nil || link.App.ProbabilisticMatch
	}
	if d.AppURL != "" {
		v.OpenButtons = []openButton{{words.OpenInApp, template.URL(d.AppURL)}}
		v.AppFirst = tap.Agent.InIOSApp()
	}
	switch d.Answer {
	case routing.Preview:
		v.Card, v.Destination = newCard(words, own, link.WholeURL()), template.URL(link.Website())
		v.Onward.Label = words.toward(link.Website())
		v.Title, v.Text = v.Card.Title, v.Card.Description
	case routing.Interstitial, routing.TapToStore:
		v.CopiedLink = link.CopiedURL(tap, maxCopiedLink)
	case routing.TryApp:
		if link.AppReadsPasteboard() { // or it would only replace what the visitor had copied
			v.CopiedLink = link.CopiedURL(tap, maxCopiedLink)
		}
	case routing.QRPage:
		if err := v.addQR(link, tap, d); err != nil {
			return v, err
		}
	}
	return v, nil
}

func onwardTo(words *words, d *routing.Decision) onward {
	switch platform, toStore := d.Store(); {
	case !toStore:
		return onward{Label: words.toward(d.Location), Beacon: "cta_web"}
	case platform == useragent.IOS:
		return onward{words.GetApp, "cta_ios", true}
	}
	return onward{words.GetApp, "cta_android", true}
}

func (v *pageView) addQR(link *routing.Link, tap *routing.Tap, d *routing.Decision) error {
	code, err := qrcode.ForScreen(link.ScanURL(tap, qrcode.MaxText), pageQRSize)
	if err != nil {
		return err
	}
	v.QR, v.Card = template.HTML(code), newCard(v.Words, link.AppCard(), link.WholeURL())
	_, v.Address, _ = strings.Cut(link.URL, "://")
	v.AppStore, v.PlayStore = link.Stores()
	for _, button := range link.AppButtons(tap, d) {
		label := v.Words.OpenInApp
		if button.Platform != "" {
			label += " (" + button.Platform + ")"
		}
		v.OpenButtons = append(v.OpenButtons, openButton{label, template.URL(button.URL)})
	}
	return nil
}

func newCard(words *words, own routing.Card, canonicalURL string) *card {
	c := &card{Card: own, URL: canonicalURL, Type: "website"}
	if own.Title != "" && own.Description != "" {
		c.Type = "article"
	}
	c.Title = cmp.Or(own.Title, words.OpenInApp)
	if site, err := url.Parse(own.Site); own.Description == "" && routing.WebHost(own.Site) != "" && err == nil {
		c.Description = fmt.Sprintf(words.LeadsTo, site.Host+strings.TrimSuffix(site.Path, "/"))
	}
	c.Description = cmp.Or(c.Description, words.OpensTheApp)
	return c
}

func initial(name string) string {
	for _, r := range name {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return string(unicode.ToUpper(r))
		}
	}
	return ""
}
