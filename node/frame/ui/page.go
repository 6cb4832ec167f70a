package ui

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"maps"
	"net/http"
	"sync"

	"tapline/node/frame/web"
	"tapline/storage"
	"tapline/storage/accounts"
)

//go:embed templates static
var files embed.FS

// Page is templates inside the layout. They define "content", and may define
// "heading" and "actions" for the top of the page, and "head" for a script or
// a stylesheet. Each is given a View.
type Page struct{ parsed func() *template.Template }

// NewPage parses at first use, so that commands start quickly.
func NewPage(from fs.FS, names ...string) Page {
	return Page{sync.OnceValue(func() *template.Template {
		known := maps.Clone(frameAssets())
		if from != fs.FS(files) {
			known.with(from)
		}
		layout := template.Must(template.New("").Funcs(functions).Funcs(template.FuncMap{"asset": known.path}).ParseFS(files,
			"templates/layout.html", "templates/parts.html", "templates/form.html", "templates/figures.html",
			"templates/kept.html", "templates/scope.html"))
		return template.Must(layout.ParseFS(from, names...))
	})}
}

// View is what a page's templates see: the visit, and the handler's Data.
type View struct {
	*Visit
	Title   string
	Data    any
	Notice  Notice
	Problem string            // a refusal that no form on the page has shown
	Test    *accounts.Account // the account's test environment
}

// Render answers with a page.
func (v *Visit) Render(page Page, title string, data any) (err error) {
	view, status := View{Visit: v, Title: title, Data: data}, http.StatusOK
	if v.refused != nil {
		if status = v.refused.Status; !v.refusalShown {
			_, view.Problem = Form{}.blame(v, v.refused)
		}
	} else if v.Stashed(noticeCookie, &view.Notice) {
		v.Unstash(noticeCookie)
	}
	if v.Account.ID != 0 {
		if view.Test, err = storage.Optional(accounts.TestOf(v.DB(), v.Place.AccountID)); err != nil {
			return err
		}
	}
	return v.execute(page, "layout", status, view)
}

// RenderPart answers with one of a page's templates, for a script that refreshes it.
func (v *Visit) RenderPart(page Page, name string, data any) error {
	return v.execute(page, name, http.StatusOK, View{Visit: v, Data: data})
}

func (v *Visit) execute(page Page, name string, status int, view View) error {
	var body bytes.Buffer
	if err := page.parsed().ExecuteTemplate(&body, name, view); err != nil {
		return err
	}
	web.Write(v.Writer, status, "text/html; charset=utf-8", v.markForms(body.Bytes()))
	return nil
}

// Framed reports whether the page has the sidebar. The others are one card.
func (v View) Framed() bool { return v.Person.ID != 0 && v.route.Role != Public }

var formsPage = NewPage(files, "templates/forms.html")

// RenderForms answers with a page that is only forms.
func (v *Visit) RenderForms(title string, forms ...*Filled) error {
	return v.Render(formsPage, title, forms)
}

// ProxyProblem is shown on an account's pages, since its figures suffer. A tenant could not mend it.
func (v View) ProxyProblem() string {
	if v.Account.ID == 0 || v.Account.Tenant && !v.Person.Operator {
		return ""
	}
	return v.Frame.visitors.Problem(v.Now())
}
