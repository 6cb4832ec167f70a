package linkfile

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"tapline/node/frame/table/workbook"
)

// book builds a workbook, and fails its test on the first error.
type book struct {
	*excelize.File
	t *testing.T
}

func (b book) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b book) sheet(name string, rows ...[]any) {
	_, err := b.NewSheet(name)
	b.must(err)
	for i, row := range rows {
		b.must(b.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
	}
}

func (b book) format(cell, code string) {
	style, err := b.NewStyle(&excelize.Style{CustomNumFmt: &code})
	b.must(err)
	b.must(b.SetCellStyle("Links", cell, cell, style))
}

func (b book) saved() string {
	file, err := b.WriteToBuffer()
	b.must(err)
	return file.String()
}

func TestAWorkbookIsReadAsItsAuthorSeesIt(t *testing.T) {
	for _, from1904 := range []bool{false, true} {
		b, noon := book{excelize.NewFile(), t}, time.Date(2027, 3, 4, 12, 30, 0, 0, time.UTC)
		b.must(b.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}))
		b.sheet("Old", []any{"slug", "target"}, []any{"old", "https://old.example"})
		b.must(b.SetSheetVisible("Old", false))
		b.sheet("Read me", []any{"URL"}, []any{"Where the link leads"})
		b.sheet("Links", []any{"Spring links"}, nil,
			[]any{"Slug", "URL", "Campaign", "Expires", "External ID", "Paused"},
			[]any{7, "Shoes", "Spring\nsale", noon, 123456789012, true},
			[]any{1234, "https://shop.example/new", nil, noon},
			[]any{"c", "Open", noon.Truncate(24 * time.Hour)},
			[]any{"d", "https://shop.example/d"},
		)
		b.sheet("Later", []any{"slug", "target"}, []any{"later", "https://later.example"})
		b.must(b.MergeCell("Links", "A1", "F1"))
		b.must(b.MergeCell("Links", "C4", "C5"))
		b.must(b.SetCellHyperLink("Links", "B4", "https://shop.example/shoes?a=1&b=2", "External"))
		b.must(b.SetCellHyperLink("Links", "B5", "https://shop.example/stale", "External"))
		b.must(b.SetCellFormula("Links", "B6", `HYPERLINK("https://shop.example/"&A6,"Open")`))
		b.format("A4", "000")
		b.format("A5", "#,##0.00")
		b.format("D5", "dd/mm/yy")

		file, rows := read(t, b.saved(), Options{})
		var got []string
		for _, r := range rows {
			l := r.Link
			got = append(got, fmt.Sprintf("%d %s %s %s|%d|%s|%d %d %v",
				r.Line, l.Slug, l.Target, l.Campaign, l.ExpiresAt, l.ExternalID, l.DisabledAt, len(r.Warnings), r.Err))
		}
		want := []string{
			"4 007 https://shop.example/shoes?a=1&b=2 Spring sale|1804163400000|123456789012|1000 0 <nil>",
			"5 1234 https://shop.example/new Spring sale|1804163400000||0 1 <nil>",
			"6 c https://shop.example/c 2027-03-04|0||0 0 <nil>",
			"7 d https://shop.example/d |0||0 0 <nil>",
		}
		if !slices.Equal(got, want) || file.Sheet != "Links" || !slices.Equal(file.Unread, []string{"Old", "Read me", "Later"}) {
			t.Errorf("got %q from %+v", got, file.Sheets)
		}
		if _, rows := read(t, b.saved(), Options{Sheet: "later"}); len(rows) != 1 || rows[0].Link.Slug != "later" {
			t.Errorf("got %+v", rows)
		}
	}
}

func zipped(t *testing.T, parts map[string]string) string {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for name, text := range parts {
		part, err := w.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(part, text)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestAFormulaGivesItsSavedValueOrACause(t *testing.T) {
	text := func(cell string) string { return `<c t="inlineStr"><is><t>` + cell + `</t></is></c>` }
	row := func(slug, cells string) string { return "<row>" + text(slug) + cells + "</row>" }
	_, rows := read(t, zipped(t, map[string]string{
		"xl/workbook.xml": `<workbook xmlns="` + excelize.NameSpaceSpreadSheet.Value + `" xmlns:r="` +
			excelize.SourceRelationship.Value + `"><sheets><sheet name="A" sheetId="1" r:id="a"/></sheets></workbook>`,
		"_rels/.rels": `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
			`<Relationship Id="b" Type="` + excelize.SourceRelationshipOfficeDocument + `" Target="xl/workbook.xml"/></Relationships>`,
		"xl/_rels/workbook.xml.rels": `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
			`<Relationship Id="a" Target="worksheets/sheet1.xml"/></Relationships>`,
		"xl/worksheets/sheet1.xml": `<worksheet><sheetData>` + row("slug", text("target")+text("label")) +
			row("a", `<c t="str"><f>Z1&amp;A2</f><v>https://a.example</v></c><c t="str"><f>""</f><v></v></c>`) +
			row("b", `<c t="str"><f t="shared" si="0">HYPERLINK("https://b.example/"&amp;$A3,"Go")</f><v>Go</v></c>`) +
			row("c", `<c t="str"><f t="shared" si="0"/><v>Go</v></c>`) +
			row("d", `<c><f>Z1&amp;A5</f><v/></c>`) +
			row("e", `<c t="str"><f>HYPERLINK(Z1,"shop.example")</f><v>shop.example</v></c>`) + `</sheetData></worksheet>`,
	}), Options{})
	for i, want := range []string{
		"https://a.example<nil>", "https://b.example/b<nil>", "https://b.example/c<nil>", "without its value", "HYPERLINK",
	} {
		if got := fmt.Sprintf("%s%v", rows[i].Link.Target, rows[i].Err); !strings.Contains(got, want) {
			t.Errorf("got %s, and want %s", got, want)
		}
	}
}

func TestOtherSpreadsheetsSayWhatToDo(t *testing.T) {
	var locked, huge bytes.Buffer
	b := book{excelize.NewFile(), t}
	whole := b.saved()
	locked.WriteString(workbook.CompoundMark)
	for _, c := range "EncryptedPackage" {
		locked.Write([]byte{byte(c), 0})
	}
	w := zip.NewWriter(&huge)
	for _, name := range []string{"xl/workbook.xml", "xl/worksheets/sheet1.xml"} {
		_, err := w.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: 1 << 30})
		b.must(err)
	}
	b.must(w.Close())
	for cause, file := range map[string]string{
		"remove the password": locked.String(),
		"old .xls format":     workbook.CompoundMark + "Workbook",
		".ods format":         zipped(t, map[string]string{"content.xml": ""}),
		".numbers format":     zipped(t, map[string]string{"Index/Document.iwa": ""}),
		"unzip it":            zipped(t, map[string]string{"links.csv": clean}),
		"damaged":             whole[:len(whole)/2],
		"256 MB unzipped":     huge.String(),
		"no rows":             whole,
	} {
		if _, err := Open([]byte(file), Options{}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, and want %q", err, cause)
		}
	}
}
