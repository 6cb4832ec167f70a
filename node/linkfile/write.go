package linkfile

import (
	"encoding/csv"
	"io"

	"tapline/storage"
	"tapline/storage/links"
)

// Writer writes Tapline's own format, as a spreadsheet expects it.
type Writer struct{ csv *csv.Writer }

// NewWriter writes the header.
func NewWriter(to io.Writer) (*Writer, error) {
	if _, err := io.WriteString(to, "\uFEFF"); err != nil {
		return nil, err
	}
	w := &Writer{csv.NewWriter(to)}
	w.csv.UseCRLF = true
	return w, w.row(func(f *field) string { return f.name })
}

// Write takes a link whose AppID and TemplateID are ids or names.
func (w *Writer) Write(link links.Link, url string) error {
	d := draft{Link: link, shortURL: storage.Text(url)}
	return w.row(func(f *field) string { return f.write(&d) })
}

// Flush ends the file.
func (w *Writer) Flush() error {
	w.csv.Flush()
	return w.csv.Error()
}

func (w *Writer) row(cell func(*field) string) error {
	cells := make([]string, 0, len(allFields))
	for i := range allFields {
		if allFields[i].kind != importOnly {
			cells = append(cells, cell(&allFields[i]))
		}
	}
	return w.csv.Write(cells)
}
