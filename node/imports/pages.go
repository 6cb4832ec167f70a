package imports

import (
	"embed"
	"strings"

	"tapline/node/frame/auth"
	"tapline/node/frame/table"
	"tapline/node/frame/ui"
	"tapline/storage"
)

//go:embed templates static
var files embed.FS

var (
	startPage = ui.NewPage(files, "templates/start.html", "templates/heading.html")

	keyForm = ui.Single("Keep a key from DecTog or AdTo",
		"Apps that are already shipped then work here with no release. An account key replaces this account's own.",
		"Adopt the key",
		ui.Field{
			Name: "key", Label: "SDK key, site key or account key", Kind: ui.Password, Required: true,
			Placeholder: "dtg_pub_… or adto_pub_…",
		},
		ui.Field{Name: "links_list", Label: "Let this SDK key list links", Kind: ui.Switch},
		ui.Field{Name: "links_write", Label: "Let this SDK key create and change permanent links", Kind: ui.Switch},
		ui.Field{Name: "origins", Label: "Origins, for a site key", Placeholder: "https://www.example.com"})
)

func (im *Importer) pages() []ui.Route {
	start := ui.Get("/:account/import", ui.Member, showStart, ui.Menu{Under: "Links"})
	return []ui.Route{
		start,
		start.Post("/:account/import", ui.Member, im.uploadFile),
		start.Post("/:account/import/key", ui.Owner, im.adoptKey),
		ui.Get("/:account/links.csv", ui.Member, im.downloadLinks), // referral links name customers
	}
}

func showStart(v *ui.Visit) error {
	return v.Render(startPage, "Import and export", struct {
		MaxMB, MaxLines int
		KeyForm         *ui.Filled
	}{table.MaxBytes >> 20, table.MaxLines, keyForm.Fill(v, v.Path("import", "key"), nil)})
}

func (im *Importer) adoptKey(v *ui.Visit) error {
	grants := auth.Grants{
		LinksList: v.PostForm.Get("links_list") == "true", LinksWrite: v.PostForm.Get("links_write") == "true",
	}
	origins := strings.Fields(strings.ReplaceAll(v.PostForm.Get("origins"), ",", " "))
	key, err := im.Adopt(v.Context(), v.Actor(), OfferedKey{v.PostForm.Get("key"), grants, origins})
	if err != nil {
		return err
	}
	if key.Kind == SiteKey {
		return v.Done(v.Path("import"), key.Prefix+"… now works here.")
	}
	return v.Done(v.Path("settings", "keys"), key.Prefix+"… now works here.")
}

func (im *Importer) downloadLinks(v *ui.Visit) error {
	// A page of links is kept while the browser takes it.
	if err := v.Hold(storage.PortionBytes); err != nil {
		return err
	}
	v.Writer.Header().Set("Content-Type", "text/csv; charset=utf-8")
	v.Writer.Header().Set("Content-Disposition", `attachment; filename="`+v.Account.Username+`-links.csv"`)
	return im.Export(v.Context(), v.Actor(), v.Account, v.Stream())
}
