package exports

import (
	"context"
	"net/http"
	"strconv"

	"tapline/node/reports"
	"tapline/storage/accounts"
	"tapline/storage/exports"
)

const csvType = "text/csv"

func asFile(w http.ResponseWriter, data string, rows int64) http.ResponseWriter {
	header := w.Header()
	header.Set("Content-Type", csvType+"; charset=utf-8")
	header.Set("Content-Disposition", `attachment; filename="`+data+`.csv"`)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("X-Dectog-Rows", strconv.FormatInt(rows, 10))
	return w
}

// stream holds one part in memory, and no read open while the client takes it.
func (s *Service) stream(ctx context.Context, dataset *exports.Dataset, selection exports.Selection, writer func() http.ResponseWriter) (err error) {
	var w http.ResponseWriter
	for part := (exports.Part{More: true}); part.More; {
		if part, err = dataset.CSV(s.replica.DB.Reader(ctx), selection, part.Last); err != nil {
			return err
		}
		if w == nil { // until now a failure could still be answered as one
			w = writer()
		}
		if _, err := w.Write(part.Text); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) sendTotals(ctx context.Context, account accounts.Account, query reports.Query, asked request, writer func() http.ResponseWriter) error {
	report, err := s.reporter.Run(ctx, account, query)
	if err != nil {
		return err
	}
	asked.Facts.Rows = int64(len(report.Data))
	if _, err := s.begin(ctx, asked); err != nil {
		return err
	}
	sheet := exports.NewSheet(query.Columns())
	for _, row := range report.Data {
		sheet.Add(row.Cells...)
	}
	w := asFile(writer(), Totals, asked.Facts.Rows)
	w.Header().Set("X-Tapline-Truncated", strconv.FormatBool(report.Truncated))
	_, err = w.Write(sheet.Bytes())
	return err
}
