package linkfile

import (
	"errors"
	"strings"

	"tapline/node/frame/table/workbook"
)

var (
	errUncomputed = errors.New("is a formula that was saved without its value; open the file in a spreadsheet and save it")
	errHiddenLink = errors.New("is the text of a HYPERLINK formula; put the address itself into the cell")
)

// valueOf returns a cell's text, or for an address what is behind a text such as "Spring sale".
func (r *reading) valueOf(text string, note workbook.Note, f *field) (string, error) {
	isAddress, whole := f.is(address), strings.Contains(text, "://")
	switch {
	case isAddress && note.Link != "":
	case note.Uncomputed:
		return "", errUncomputed
	case isAddress && note.HiddenLink && !whole:
		return "", errHiddenLink
	default:
		return text, nil
	}
	shown, link := bare(strings.TrimRight(text, ".…")), bare(note.Link)
	switch {
	case note.Uncomputed || !webAddress.MatchString(text):
		return note.Link, nil
	case shown == link && whole:
		return text, nil // Excel adds a slash to the link
	case strings.HasPrefix(link, shown) && (!whole || strings.TrimRight(text, ".…") != text):
		return note.Link, nil // the text is short for it
	case strings.HasPrefix(link, shown) && strings.ContainsAny(link[len(shown):][:1], "?#&"):
		return note.Link, nil
	case !whole:
		r.warn("%s is the cell's hyperlink where its text names another address", f.name)
		return note.Link, nil
	}
	// Editing a cell leaves its old hyperlink in place.
	r.warn("%s is the cell's text where its hyperlink leads to another address", f.name)
	return text, nil
}

func bare(address string) string {
	if _, rest, hasScheme := strings.Cut(address, "://"); hasScheme && !strings.Contains(address[:len(address)-len(rest)], "?") {
		address = rest
	}
	return strings.TrimSuffix(strings.TrimPrefix(address, "www."), "/")
}
