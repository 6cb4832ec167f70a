package costs

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"mime"
	"mime/multipart"
	"net/url"
	"slices"

	"tapline/node/costs/costfile"
	"tapline/node/frame/api"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/frame/upload"
	"tapline/storage"
)

func (s *Service) postCosts(call *api.Call) (any, error) {
	body, query := call.Body(), call.URL.Query()
	done, err := upload.TakeTurn(len(body))
	if err != nil {
		return nil, err
	}
	defer done()
	if kind, params, _ := mime.ParseMediaType(call.Header.Get("Content-Type")); kind == "multipart/form-data" {
		if body, err = fileInForm(body, params["boundary"], query); err != nil {
			return nil, err
		}
	}
	options := optionsIn(query)
	if options.DryRun, err = readDryRun(query, uploadQuery); err != nil {
		return nil, err
	}
	if call.SendsObject() || sendsList(call) {
		return s.postRows(call, options)
	}
	report, err := s.importFile(call.Context(), call.Actor(), body, options, call.Hold)
	return report, hinted(err, func(option string) string { return option + "=…" })
}

// sendsList is false of a file whose title begins with a bracket.
func sendsList(call *api.Call) bool {
	rest, isOpened := bytes.CutPrefix(bytes.TrimSpace(call.Body()), []byte("["))
	rest = bytes.TrimSpace(rest)
	return isOpened && len(rest) > 0 && (rest[0] == '{' || rest[0] == ']')
}

const maxFormFields, maxFieldBytes = 1000, 2000

// fileInForm adds the form's other fields to the options.
func fileInForm(body []byte, boundary string, options url.Values) (file []byte, err error) {
	if !bytes.Contains(body, []byte("--"+boundary+"--")) { // the reader takes a cut in a part's header for the end
		return nil, errBadForm
	}
	parts := multipart.NewReader(bytes.NewReader(body), boundary)
	for range maxFormFields {
		part, err := parts.NextPart()
		if err == io.EOF && file != nil { //nolint:errorlint // a body that is cut short wraps it
			return file, nil
		} else if err != nil {
			break
		}
		value, err := io.ReadAll(part)
		switch isFile := part.FileName() != "" || part.FormName() == "file"; {
		case err != nil || isFile && file != nil || !isFile && len(value) > maxFieldBytes:
			return nil, errBadForm
		case isFile:
			file = value
		default:
			options.Add(part.FormName(), string(value))
		}
	}
	return nil, errBadForm
}

var errBadForm = refusal.Invalid("A form must hold one file, as curl -F file=@report.csv sends it, and beside it only options")

func (s *Service) postRows(call *api.Call, options Options) (any, error) {
	objects, pathOf, err := objectsIn(call)
	if err != nil {
		return nil, err
	}
	var check fields.Check
	rows := make([]Row, len(objects))
	for i, object := range objects {
		if rows[i] = fields.Strict[Row](&check, underOwnNames(object)); check.Err() != nil {
			return nil, refusal.Invalid("%s%v", pathOf(i), check.Err())
		}
	}
	return s.importRows(call.Context(), call.Actor(), rows, options, pathOf, call.Hold)
}

// objectsIn takes {"costs": […]}, a bare list, or one cost.
func objectsIn(call *api.Call) (objects []fields.Object, pathOf func(int) string, err error) {
	list, isWrapped := call.Fields["costs"], bytes.HasPrefix(call.Fields["costs"], []byte("["))
	for _, key := range slices.Sorted(maps.Keys(call.Fields)) {
		// If it were passed over, a currency or a dry_run would store what was not meant.
		if isWrapped && key != "costs" || key == "dry_run" || key == "replace" {
			return nil, nil, refusal.Invalid("%q is not read there. Put an option in the query, and a field in each cost", storage.Cut(key, 60))
		}
	}
	switch {
	case !call.SendsObject():
		list = call.Body()
	case !isWrapped && underOwnNames(call.Fields).Has("cost"):
		return []fields.Object{call.Fields}, func(int) string { return "" }, nil
	}
	if err := fields.CheckShape(list); err != nil {
		return nil, nil, err
	} else if json.Unmarshal(list, &objects) != nil || objects == nil {
		return nil, nil, refusal.InvalidField("costs", "must be a list of objects with date, network, campaign and cost")
	}
	return objects, func(i int) string { return fmt.Sprintf("costs[%d].", i) }, nil
}

// underOwnNames reads a cost's keys as a file's headers are read, so that spend is its cost and date_stop its last_date.
func underOwnNames(sent fields.Object) fields.Object {
	named := fields.Object{}
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(sent)), func(key string) bool { return !sent.Has(key) })
	for field, key := range costfile.FieldsAmong(keys) {
		named[field] = sent[key]
	}
	return named
}
