package imports

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"tapline/node/frame/api"
	"tapline/node/frame/api/openapi"
	"tapline/node/frame/refusal"
	"tapline/node/frame/table"
	"tapline/node/frame/upload"
	"tapline/node/imports/linkfile"
)

// Path is the route that takes a file.
const Path = "links/import"

func (im *Importer) routes() []api.Route {
	return []api.Route{{
		Method: http.MethodPost, Path: Path, Access: api.ServerKey, OnlyReads: isDryRun,
		Summary: "Import the links of a CSV or .xlsx file, which is the body. Its rows succeed or fail alone",
		Query: []api.Parameter{
			{Name: "dry_run", Description: "true says what would happen, and changes nothing.", Takes: openapi.Flag()},
			{Name: "update", Description: "true changes the links that differ from their rows.", Takes: openapi.Flag()},
			{
				Name: "map", Takes: openapi.List(openapi.Text()),
				Description: "HEADER=FIELD reads a column as a field, and HEADER= drops it. Can be repeated.",
			},
			{Name: "sheet", Description: "The name of a workbook's sheet."},
			{
				Name: "format", Takes: openapi.Choice(linkfile.Formats...),
				Description: "Whose export the file is, if the headers mislead.",
			},
			{
				Name: "dates", Takes: openapi.Choice(table.DayFirst, table.MonthFirst),
				Description: "How to read 01/02/2027: the day or the month first.",
			},
		},
		Consumes:     []string{"text/csv", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"},
		MaxFileBytes: table.MaxBytes, Response: Report{}, Handle: im.importBody,
	}}
}

// Query returns the route's query for a file.
func (f *ImportedFile) Query() url.Values {
	query := url.Values{"dry_run": {strconv.FormatBool(f.DryRun)}, "update": {strconv.FormatBool(f.Update)}}
	for name, value := range map[string]string{
		"sheet": f.Options.Sheet, "format": string(f.Options.Format), "dates": string(f.Options.Dates),
	} {
		if value != "" {
			query.Set(name, value)
		}
	}
	for header, field := range f.Options.Map {
		query.Add("map", header+"="+field)
	}
	return query
}

func fileOf(query url.Values, data []byte) (sent ImportedFile, err error) {
	sent = ImportedFile{Data: data, Options: linkfile.Options{
		Format: linkfile.Format(query.Get("format")), Dates: table.DateOrder(query.Get("dates")),
		Sheet: query.Get("sheet"), Map: map[string]string{},
	}}
	for name, values := range query {
		switch name {
		case "dry_run":
			sent.DryRun, err = strconv.ParseBool(cmp.Or(values[0], "true"))
		case "update":
			sent.Update, err = strconv.ParseBool(cmp.Or(values[0], "true"))
		case "map", "sheet", "format", "dates":
		default: // a misspelt dry_run must not import
			return sent, refusal.Invalid("Unknown parameter %q; there are dry_run, update, map, sheet, format and dates", name)
		}
		if err != nil {
			return sent, refusal.InvalidField(name, "must be true or false")
		}
	}
	for _, pair := range query["map"] {
		i := strings.LastIndexByte(pair, '=')
		if i < 0 {
			return sent, refusal.InvalidField("map", "must be HEADER=FIELD")
		}
		sent.Options.Map[pair[:i]] = pair[i+1:]
	}
	return sent, nil
}

func isDryRun(call *api.Call) bool {
	sent, err := fileOf(call.URL.Query(), nil)
	return err == nil && sent.DryRun
}

func (im *Importer) importBody(call *api.Call) (any, error) {
	sent, err := fileOf(call.URL.Query(), call.Body())
	if err != nil {
		return nil, err
	}
	if strings.HasPrefix(call.Header.Get("Content-Type"), "multipart/") {
		return nil, refusal.Invalid("Send the file itself as the body, as curl's --data-binary does")
	}
	done, err := upload.TakeTurn(len(sent.Data))
	if err != nil {
		return nil, err
	}
	defer done()
	return api.Patiently(call.Writer, api.LongestSilence, func() (Report, error) {
		file, err := openHeld(call.Request, sent.Data, sent.Options)
		if err != nil {
			return Report{}, err
		}
		return im.File(call.Context(), call.Actor(), file, sent.Mode)
	}, func(_ Report, why *refusal.Error) Report {
		report := newReport(sent.Mode)
		report.stop(why.Message)
		return report
	})
}
