package imports

import (
	"cmp"
	"slices"

	"tapline/node/frame/core"
	"tapline/node/frame/table"
	"tapline/node/frame/ui"
	"tapline/node/frame/upload"
	"tapline/node/imports/linkfile"
	"tapline/storage"
)

const rowsShown = 100 // of each list

var reportPage = ui.NewPage(files, "templates/report.html", "templates/heading.html")

// shownReport is a preview or a result. A preview carries the file back to the
// browser, so that the next step can go to any node and nothing waits on a disk.
type shownReport struct {
	Report
	Problem string
	Failure string // that stopped the import
	Packed  string
	Dates   string
	Fields  []string
	Formats []linkfile.Format
	Sheets  []string // of a workbook that has several

	FirstErrors      firstOf[Failure]
	FirstDifferences firstOf[Difference]
	FirstGenerated   firstOf[Generated]
}

// firstOf is the part of a list that a page shows.
type firstOf[T any] struct {
	Shown   []T
	Further int
}

func first[T any](list []T, omitted int) firstOf[T] {
	shown := list[:min(len(list), rowsShown)]
	return firstOf[T]{shown, len(list) - len(shown) + omitted}
}

// ToUpdate is how many links an import with updates would change.
func (r shownReport) ToUpdate() int {
	if r.Update {
		return r.Updated
	}
	return len(r.Differences) + r.DifferencesOmitted
}

func (im *Importer) uploadFile(v *ui.Visit) error {
	var incoming upload.File
	defer incoming.Finish()
	if err := incoming.Receive(v); err != nil {
		return err
	}
	return v.Once(incoming.Data, func() error { return im.importUpload(v, &incoming) })
}

func (im *Importer) importUpload(v *ui.Visit, incoming *upload.File) error {
	mode := Mode{
		DryRun: !v.PostForm.Has("confirm"),
		Update: v.PostForm.Get("confirm") == "update" || slices.Contains([]string{"true", "on", "1"}, v.PostForm.Get("update")),
	}
	shown := shownReport{Dates: v.PostForm.Get("dates"), Fields: linkfile.Fields(), Formats: linkfile.Formats}
	file, err := openHeld(v.Request, incoming.Data, postedOptions(v))
	if err != nil && incoming.Carried { // the choices were wrong, and the file is not
		shown.Problem = err.Error()
		file, err = openHeld(v.Request, incoming.Data, linkfile.Options{Sheet: v.PostForm.Get("mapped_sheet")})
	}
	if err != nil {
		return err
	}
	if err := file.Check(); err != nil {
		shown.Problem = cmp.Or(shown.Problem, err.Error())
	}
	if mode.DryRun = mode.DryRun || shown.Problem != "" || changesSheet(v); mode.DryRun {
		if shown.Packed, err = incoming.Pack(); err != nil {
			return err
		}
	}
	if len(file.Unread) > 0 {
		shown.Sheets = append([]string{file.Sheet}, file.Unread...)
	}
	ctx := v.Context()
	if core.Resumes(ctx) { // what is stored by now changes the batches, so none may pass for an earlier one
		ctx = (*core.Send)(nil).Within(ctx)
	}
	if shown.Problem != "" {
		shown.Report = newReport(mode)
		shown.Format, shown.Sheet, shown.Columns = file.Format, storage.Text(file.Sheet), file.Columns
	} else if shown.Report, err = im.File(ctx, v.Actor(), file, mode); err != nil {
		return err
	}
	if shown.Stopped {
		last := len(shown.Errors) - 1
		shown.Failure, shown.Errors = shown.Errors[last].Error, shown.Errors[:last]
	}
	shown.FirstErrors, shown.FirstGenerated = first(shown.Errors, 0), first(shown.Generated, 0)
	shown.FirstDifferences = first(shown.Differences, shown.DifferencesOmitted)
	if !shown.DryRun {
		return v.Render(reportPage, "Imported", shown)
	}
	return v.Render(reportPage, "Preview", shown)
}

// changesSheet reports whether the form's columns are those of another sheet than it asks for.
func changesSheet(v *ui.Visit) bool {
	return v.PostForm.Has("mapped_sheet") && v.PostForm.Get("mapped_sheet") != v.PostForm.Get("sheet")
}

func postedOptions(v *ui.Visit) linkfile.Options {
	if changesSheet(v) {
		return linkfile.Options{Sheet: v.PostForm.Get("sheet")}
	}
	o := linkfile.Options{
		Sheet:  v.PostForm.Get("sheet"),
		Format: linkfile.Format(v.PostForm.Get("format")),
		Dates:  table.DateOrder(v.PostForm.Get("dates")), Map: map[string]string{},
	}
	headers, chosen := v.PostForm["header"], v.PostForm["field"]
	for i := range min(len(headers), len(chosen)) {
		o.Map[headers[i]] = cmp.Or(o.Map[headers[i]], chosen[i])
	}
	return o
}
