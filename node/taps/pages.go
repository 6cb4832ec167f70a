package taps

import (
	"bytes"
	"crypto/rand"
	"embed"
	"html/template"
	"net/http"

	"tapline/node/decisions/routing"
	"tapline/node/frame/web"
)

var (
	//go:embed templates/*.html
	markup embed.FS
	//go:embed templates/page.css
	style string
	//go:embed templates/page.js
	script string

	templates = template.Must(template.New("").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(style) },
		"script": func() template.JS { return template.JS(script) },
	}).ParseFS(markup, "templates/*.html"))
)

// writeNotFound answers for a link that does not exist.
func writeNotFound(w http.ResponseWriter, acceptLanguage string) error {
	words := wordsFor(acceptLanguage)
	return writeNotice(w, http.StatusNotFound, words, "missing", words.NotFound)
}

// writePage answers with the page that a decision calls for.
func writePage(w http.ResponseWriter, link *routing.Link, tap routing.Tap, d routing.Decision) error {
	words := wordsFor(tap.AcceptLanguage)
	switch d.Answer {
	case routing.Paused:
		return writeNotice(w, http.StatusGone, words, "paused", words.Paused)
	case routing.Expired:
		return writeNotice(w, http.StatusGone, words, "expired", words.Expired)
	}
	v, err := linkView(words, link, &tap, &d)
	if err != nil {
		return err
	}
	return renderPage(w, http.StatusOK, string(d.Answer), v)
}

func writeNotice(w http.ResponseWriter, status int, words *words, icon string, text message) error {
	return renderPage(w, status, "notice", &pageView{Words: words, Icon: icon, Title: text.Title, Text: text.Text})
}

func renderPage(w http.ResponseWriter, status int, page string, v *pageView) error {
	v.Page, v.Nonce = page, rand.Text()
	var body bytes.Buffer
	if err := templates.ExecuteTemplate(&body, page, v); err != nil {
		return err
	}
	header := w.Header()
	header.Set("Content-Security-Policy",
		"default-src 'none'; script-src 'nonce-"+v.Nonce+"'; style-src 'nonce-"+v.Nonce+
			"'; img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
	header.Set("Content-Language", v.Words.Lang)
	web.Write(w, status, "text/html; charset=utf-8", body.Bytes())
	return nil
}
