package imports

import (
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"strings"

	"tapline/node/frame/ui"
	"tapline/node/imports/linkfile"
)

const errorsShown = 100

var reportPage = ui.NewPage(files, "templates/report.html", "templates/heading.html")

// shownReport is a preview or a result. A preview carries the file back to the
// browser, so that the next step can go to any node and nothing waits on a disk.
type shownReport struct {
	Report
	Problem       string
	Packed        string
	Dates         string
	Fields        []string
	Formats       []linkfile.Format
	FirstErrors   []Failure
	FurtherErrors int
}

func (im *Importer) uploadFile(v *ui.Visit) error {
	var incoming upload
	defer incoming.finish()
	if err := incoming.receive(v); err != nil {
		return err
	}
	data := incoming.data
	incoming.data = nil // so that it can be collected before the page is drawn
	file, err := linkfile.Open(data, postedOptions(v))
	confirmed := v.PostForm.Has("confirm")
	shown := shownReport{Dates: v.PostForm.Get("dates"), Fields: linkfile.Fields(), Formats: linkfile.Formats}
	if err != nil && incoming.carried { // the choices were wrong, and the file is not
		shown.Problem, confirmed = err.Error(), false
		file, err = linkfile.Open(data, linkfile.Options{})
	}
	if err != nil {
		return err
	}
	if err := file.Check(); err != nil {
		shown.Problem = cmp.Or(shown.Problem, err.Error())
	}
	// Packing comes first, so that the file is not in memory twice while its rows are read.
	if !confirmed || shown.Problem != "" {
		if shown.Packed, err = pack(data); err != nil {
			return err
		}
	}
	if shown.Problem != "" {
		shown.Report = Report{DryRun: true, Format: file.Format, Columns: file.Columns}
	} else if shown.Report, err = im.File(v.Context(), v.Actor(), file, !confirmed); err != nil {
		return err
	}
	shown.FirstErrors = shown.Errors[:min(len(shown.Errors), errorsShown)]
	shown.FurtherErrors = len(shown.Errors) - len(shown.FirstErrors)
	if !shown.DryRun {
		return v.Render(reportPage, "Imported", shown)
	}
	return v.Render(reportPage, "Preview", shown)
}

func postedOptions(v *ui.Visit) linkfile.Options {
	o := linkfile.Options{
		Format: linkfile.Format(v.PostForm.Get("format")),
		Dates:  linkfile.DateOrder(v.PostForm.Get("dates")), Map: map[string]string{},
	}
	headers, chosen := v.PostForm["header"], v.PostForm["field"]
	for i := range min(len(headers), len(chosen)) {
		o.Map[headers[i]] = cmp.Or(o.Map[headers[i]], chosen[i])
	}
	return o
}

func pack(data []byte) (string, error) {
	var packed strings.Builder
	text := base64.NewEncoder(base64.RawURLEncoding, &packed)
	w := gzip.NewWriter(text)
	_, err := w.Write(data)
	err = errors.Join(err, w.Close(), text.Close())
	return packed.String(), err
}
