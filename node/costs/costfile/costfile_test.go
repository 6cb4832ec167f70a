package costfile_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"tapline/node/costs/costfile"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/costs"
	"tapline/storage/storagetest"
	"tapline/testenv"
)

func readInto(upload *costs.Upload, text string, options costfile.Options) (costfile.Reading, error) {
	file, err := costfile.Open([]byte(text), options)
	if err != nil {
		return costfile.Reading{}, err
	}
	return file.Read(upload, costfile.Account{Now: storage.At(storagetest.Start), AppID: func(string) string { return "" }})
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	db := storagetest.Open(t)
	const (
		google = "Campaign,Day,Currency code,Cost,Impr.\n"
		own    = "date;network;campaign;cost;currency\n"
		one    = "google A 1234.5 EUR 2026-03-04 2026-03-04"
	)
	for text, want := range map[string]string{
		google + `A,2026-03-04,EUR,"1,234.50",9`:                                              one,
		google + `A,04.03.2026,EUR,"1.234,50 €",9`:                                            one,
		google + "A,2026-03-04T23:30:00-08:00,eur,1 234.5,9\nTotal: Account,--,EUR,1234.5,9":  one,
		google + "A,4 mars 2026,EUR,1000,9\n" + google + "A,2026年3月4日,EUR,234.5,9":            one,
		google + `A,2026-03-04,EUR,"1,234","9,380"`:                                           "google A 1234 EUR 2026-03-04 2026-03-04",
		google + "Total\u00a0War,13/03/2026,EUR,1,9\nTotal War,04/03/2026,EUR,--,9":           "google Total War 1 EUR 2026-03-04 2026-03-13",
		own + "2026-03-04;Adwords;A;1.234;EUR\n2026-03-04;google;A;0,5;EUR":                   one,
		own + "2026-03-04;google;A;1,234;EUR\n2026-03-04;google;A;0,5;EUR\n;;Summe;1,734;EUR": "google A 1.734 EUR 2026-03-04 2026-03-04",
		"Month,Source,Campaign,Spend\nFebruary 2026,podcast,A,£70":                            "podcast A 70 GBP 2026-02-01 2026-02-28",

		"Report\n\"March 27, 2026 - April 3, 2026\"\nWeek,Campaign,Currency code,Cost\n2026-03-23,A,USD,1\n2026-03-30,A,USD,2": "" +
			"google A 3 USD 2026-03-27 2026-04-03",
		"Bericht\n1. März 2026 - 4. März 2026\nKampagne;Währungscode;Kosten;CTR\nA;EUR;1.234;2,81 %\nGesamt: Konto;EUR;1.234;2,81 %": "" +
			"google A 1234 EUR 2026-03-01 2026-03-04",
		"Inicio del informe,Fin del informe,Nombre de la campaña,Importe gastado (MXN)\n2026-03-01,2026-03-04,,8\n2026-03-01,2026-03-04,A,8": "" +
			"meta A 8 MXN 2026-03-01 2026-03-04",
		"Campaign name,By Day,Cost,Clicks (destination),Currency\nA,2026-03-04,8.00,3,USD\nTotal of 1 result,-,8.00,3,USD": "" +
			"tiktok A 8 USD 2026-03-04 2026-03-04",
		"Start Date: 01.03.2026\nEnd Date: 04.03.2026\nCurrency: USD\nCampaign ID,Campaign Name,Start Date,End Date,Spend,Taps\n" +
			"71,A,2025-01-01,,$8.00,3\n,,,,$8.00,3": "apple_search_ads A 8 USD 2026-03-01 2026-03-04",
		workbook(t): one,
	} {
		var upload costs.Upload
		reading, err := readInto(&upload, text, costfile.Options{})
		_, effect, _ := upload.Plan(db.Read(), 1)
		var got []string
		for _, c := range effect.Added.Totals() {
			got = append(got, fmt.Sprintf("%s %s %s %s %s %s", c.Network, c.Campaign, c.Amount, c.Currency, c.FirstDate, c.LastDate))
		}
		if err != nil || strings.Join(got, "; ") != want || len(reading.Notes) > 0 {
			t.Errorf("%.200q\ngot %q, %v, %v\nwant %q", text, got, reading.Notes, err, want)
		}
	}
}

// workbook shows its cost without the decimals.
func workbook(t *testing.T) string {
	book := excelize.NewFile()
	if err := errors.Join(
		book.SetSheetRow("Sheet1", "A1", &[]any{"Campaign", "Day", "Currency code", "Cost"}),
		book.SetSheetRow("Sheet1", "A2", &[]any{"A", 46085, "EUR", 1234.5}),
		book.SetCellStyle("Sheet1", "B2", "B2", testenv.Must(book.NewStyle(&excelize.Style{NumFmt: 14}))),
		book.SetCellStyle("Sheet1", "D2", "D2", testenv.Must(book.NewStyle(&excelize.Style{CustomNumFmt: new(`#,##0 "€"`)}))),
	); err != nil {
		t.Fatal(err)
	}
	return testenv.Must(book.WriteToBuffer()).String()
}

func TestAFileThatCannotBeReadNamesTheCauseAndTheCure(t *testing.T) {
	const meta = "Campaign name,Day,Amount spent (USD),Impressions\n"
	type options = costfile.Options
	for _, c := range []struct {
		text, cause, option string
		cure                options
	}{
		{meta + `A,2026-03-04,"1,234",9`, "thousands or decimals", "decimal", options{Decimal: "point"}},
		{meta + "A,03/04/2026,1,9", "day first or month first", "dates", options{Dates: "dmy"}},
		{meta + "\xe9t\xe9,2026-03-04,1,9", "Line 2 is not text", "encoding", options{Encoding: "windows-1252"}},
		{"Campaign,Day,Cost\nA,2026-03-04,€1", "which ad network", "network", options{Network: "x"}},
		{"Campaign,Day,Spend,Impr.\nA,2026-03-04,€1,9", "which ad network", "network", options{Network: "bing"}},
		{"Campaign,Day,Spend,Taps\nA,2026-03-04,$1,9", "which currency", "currency", options{Currency: "CAD"}},
		{"Campaign,Day,Outlay,Taps\nA,2026-03-04,€1,9", "hold the cost", "column", options{Columns: []string{"Outlay=cost"}}},
		{text: meta + "A,2026-03-04,€1,9", cause: "given as USD, and as €", option: "currency"},
		{text: meta + "A,2026-03-04,-1,9", cause: "below zero"},
		{text: meta + "A,2026-03-04,1.2k,9", cause: "not an amount"},
		{text: meta + "A,2026-03-04,1.2.3,9", cause: "not an amount"},
		{text: meta + "A,2026-03-04,1,9\nA,2026-03-05,1,234.50,", cause: "Line 3: the row has 5 cells"},
		{text: meta + "A,2026-03-04,1,9\nA,2026-03-05,36", cause: "Line 3: the row has 3 cells"},
		{text: meta + "A,2026-03-04,1,9\n,2026-03-05,1,9", cause: "Line 3: the row names no campaign"},
		{text: meta + ",,80,9", cause: "no row that names a campaign"},
		{text: meta + "A,,1,9", cause: "is not a date"},
		{text: meta + "A,2062-03-04,1,9", cause: "over a year ahead"},
		{text: meta + ",,80,9\nA,2026-03-04,80,9\nAll,2026-03-04,80,9", cause: "subtotals"},
		{text: "1 May 2026 - 2 May 2026\nCampaign,Cost,Impr.\nA,€1,9\n3 May 2026 - 4 May 2026\nA,€1,9", cause: "another report begins"},
	} {
		_, err := readInto(new(costs.Upload), c.text, options{})
		if refused, ok := errors.AsType[*refusal.Error](err); !ok || !strings.Contains(refused.Message, c.cause) || refused.Field != c.option {
			t.Errorf("%q: got %#v", c.text, err)
		}
		if fmt.Sprint(c.cure) == fmt.Sprint(options{}) {
			continue
		} else if reading, err := readInto(new(costs.Upload), c.text, c.cure); err != nil || reading.Rows != 1 {
			t.Errorf("%q with %+v: got %+v, %v", c.text, c.cure, reading, err)
		}
	}
}

func FuzzAFileIsReadOrRefused(f *testing.F) {
	f.Add("Report\n1 May 2026 - 2 May 2026\nCampaign,Currency code,Cost,Impr.\nA,EUR,\"1,234.5\",9\nTotal: Account,EUR,1234.5,9")
	f.Add("week;source;campaign id;country;spend_usd\n13/04/2026;x;1.2E+17;Brazil;1.234,5\n")
	f.Fuzz(func(t *testing.T, text string) {
		_, err := readInto(new(costs.Upload), text, costfile.Options{})
		if _, isRefusal := errors.AsType[*refusal.Error](err); err != nil && !isRefusal {
			t.Error(err)
		}
	})
}
