package workbook

import (
	"archive/zip"
	"bytes"
	"path"
	"slices"
	"strings"

	"tapline/node/frame/refusal"
)

// How the files begin that Open reads, or knows what to say of.
const (
	ZipMark      = "PK\x03\x04"
	CompoundMark = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"
)

const (
	maxUnzippedBytes = 256 << 20 // of the cells and their texts, which are streamed
	maxParsedBytes   = 8 << 20   // of the styles and lists, which are held whole
	maxSheets        = 255

	workbookPath = "xl/workbook.xml"
	stringsPath  = "xl/sharedstrings.xml"

	saveAgain = "save it as .xlsx or CSV"
)

var (
	parsedParts = []string{"[content_types].xml", "_rels/.rels", workbookPath, "xl/_rels/workbook.xml.rels", "xl/styles.xml"}

	errTooLarge = refusal.Invalid(
		"The workbook is over the limit of %d MB unzipped, or of %d sheets; save the sheet of links alone, or as CSV",
		maxUnzippedBytes>>20, maxSheets)
	errTooRich = refusal.Invalid("The workbook has too many styles, texts or hyperlinks; save the sheet of links as CSV")
)

// parts are the files in a workbook, by their paths in lower case.
type parts map[string]*zip.File

// unpack names the kind of a file that is no workbook.
func unpack(data []byte) (parts, error) {
	if bytes.HasPrefix(data, []byte(CompoundMark)) {
		if bytes.Contains(data, []byte(strings.Join(strings.Split("EncryptedPackage", ""), "\x00"))) {
			return nil, refusal.Invalid("The workbook is protected by a password; remove the password, or save it as CSV")
		}
		return nil, refusal.Invalid("The file is in Excel's old .xls format; %s", saveAgain)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errDamaged
	}
	p, isNumbers := parts{}, false
	for _, file := range archive.File {
		name := strings.ToLower(strings.ReplaceAll(file.Name, `\`, "/"))
		p[name] = file
		isNumbers = isNumbers || strings.HasSuffix(name, ".iwa") || path.Base(name) == "index.zip"
	}
	switch {
	case p[workbookPath] != nil:
		return p, nil
	case p["xl/workbook.bin"] != nil:
		return nil, refusal.Invalid("The file is in Excel's binary .xlsb format; %s", saveAgain)
	case p["content.xml"] != nil:
		return nil, refusal.Invalid("The file is in OpenDocument's .ods format; %s", saveAgain)
	case isNumbers:
		return nil, refusal.Invalid("The file is in Apple's .numbers format; in Numbers, export it to Excel (.xlsx) or CSV")
	}
	return nil, refusal.Invalid("The file is a zip archive, and no workbook; unzip it, and import the CSV or .xlsx file in it")
}

func isSheet(name string) bool {
	return path.Dir(name) == "xl/worksheets" && strings.HasSuffix(name, ".xml")
}

// trimmed returns the workbook without its pictures, charts and caches, all of which
// the library would hold in memory. It refuses one that is too large even so.
func (p parts) trimmed() ([]byte, error) {
	var out bytes.Buffer
	var unzipped, parsed, sheets uint64
	w := zip.NewWriter(&out)
	for name, file := range p {
		streamed := name == stringsPath || strings.HasPrefix(name, "xl/worksheets/sheet") && isSheet(name)
		if !streamed && !isSheet(name) && !slices.Contains(parsedParts, name) {
			continue
		}
		size := min(file.UncompressedSize64, maxUnzippedBytes+1) // archive/zip holds a part to its stated size
		if unzipped += size; !streamed {
			parsed += size
		}
		if isSheet(name) {
			sheets++
		}
		switch {
		case unzipped > maxUnzippedBytes || sheets > maxSheets:
			return nil, errTooLarge
		case parsed > maxParsedBytes:
			return nil, errTooRich
		case file.Flags&encryptedFlag != 0 || w.Copy(file) != nil:
			return nil, errDamaged
		}
	}
	if err := p.scan(stringsPath, func(tag) error { return nil }); err != nil {
		return nil, err
	}
	err := w.Close()
	return out.Bytes(), err
}

const encryptedFlag = 1

// relations returns what a part points to, by id.
func (p parts) relations(of string) (map[string]string, error) {
	targets, size := map[string]string{}, 0
	return targets, p.scan(path.Dir(of)+"/_rels/"+path.Base(of)+".rels", func(t tag) error {
		if !t.is("Relationship") {
			return nil
		}
		attributes := t.attributes()
		targets[attributes["Id"]] = attributes["Target"]
		if size += len(t) + noteBytes; size > maxNoteBytes {
			return errTooRich
		}
		return nil
	})
}

func partPath(from, target string) string {
	if target = strings.ToLower(strings.ReplaceAll(target, `\`, "/")); path.IsAbs(target) {
		return target[1:]
	}
	return path.Join(path.Dir(from), target)
}
