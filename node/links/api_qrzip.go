package links

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"

	"tapline/node/decisions/routing"
	"tapline/node/frame/api"
	"tapline/node/frame/fields"
	"tapline/node/frame/qrcode"
	"tapline/node/frame/refusal"
	"tapline/node/frame/web"
	"tapline/node/taps"
	"tapline/storage"
	"tapline/storage/links"
)

// ZipRequest says what a query would, and has room for more slugs.
type ZipRequest struct {
	Slugs      []string     `json:"slugs" jsonschema:"Up to 10,000. Without it, the filter chooses."`
	Filter     *Filter      `json:"filter"`
	Format     storage.Text `json:"format"`
	Size       *int         `json:"size"`
	Color      storage.Text `json:"color"`
	Background storage.Text `json:"background"`
	Logo       *bool        `json:"logo"`
}

func (s *Service) zipRoutes() []api.Route {
	slugs := []api.Parameter{{Name: "slugs", Description: "The links, with commas between. Without it, the filters choose."}}
	get := api.Route{
		Method: http.MethodGet, Path: "links/qr.zip", Access: api.ServerKey,
		Summary:  "Draw up to 10,000 QR codes, as a zip. Parameters that begin with utm_ or dec_ go into each",
		Query:    slices.Concat(slugs, filterParameters, taps.StyleParameters),
		Produces: []string{"application/zip"}, Handle: s.zipCodes,
	}
	post := get
	post.Method, post.Request = http.MethodPost, ZipRequest{}
	post.OnlyReads = func(*api.Call) bool { return true }
	return []api.Route{get, post}
}

func (s *Service) zipCodes(call *api.Call) (any, error) {
	asked, err := readZipRequest(call)
	if err != nil {
		return nil, err
	}
	query := routing.ParseQuery(call.URL.RawQuery)
	style, err := qrcode.Plain.Read(func(key string) string { return cmp.Or(asked.style(key), query.Get(key)) })
	if err != nil {
		return nil, err
	}
	chosen, err := s.askedPrintables(call, asked)
	if web.Refusal(err).Status == http.StatusNotFound && s.replica.Cluster.TryCatchUp(call.Context()) == nil {
		chosen, err = s.askedPrintables(call, asked)
	}
	if err != nil {
		return nil, err
	}
	if err := call.Hold(len(chosen) * bytesPerCode); err != nil {
		return nil, err
	}
	codes, err := s.planZip(call.Context(), call.Account, chosen, style, query)
	if err != nil {
		return nil, err
	}
	return nil, codes.send(call.Writer, call.Request.Request, call.Received)
}

// readZipRequest takes from the query the choice of links that the body does not make.
func readZipRequest(call *api.Call) (ZipRequest, error) {
	var check fields.Check
	asked, query := fields.Strict[ZipRequest](&check, call.Fields), call.URL.Query()
	if err := check.Err(); err != nil {
		return asked, err
	}
	listed := asked.Slugs != nil || query.Has("slugs") || query.Has("slug")
	asked.Slugs = splitSlugs(slices.Concat(asked.Slugs, query["slugs"], query["slug"]))
	asked.Filter = cmp.Or(asked.Filter, new(filterOf(query)))
	switch {
	case listed && len(asked.Slugs) == 0:
		return asked, refusal.InvalidField("slugs", "must name at least one link")
	case listed && *asked.Filter != Filter{}:
		return asked, refusal.InvalidField("slugs", "cannot be sent with a filter")
	}
	return asked, nil
}

func (r *ZipRequest) style(key string) string {
	switch {
	case key == "size" && r.Size != nil:
		return strconv.Itoa(*r.Size)
	case key == "logo" && r.Logo != nil:
		return strconv.FormatBool(*r.Logo)
	}
	return string(map[string]storage.Text{"format": r.Format, "color": r.Color, "background": r.Background}[key])
}

func (s *Service) askedPrintables(call *api.Call, asked ZipRequest) ([]links.Printable, error) {
	q := call.Holding(s.replica.DB.Reader(call.Context()))
	if len(asked.Slugs) > 0 {
		return printables(q, call.Account.ID, asked.Slugs)
	}
	search, err := s.searchFor(q, call.Account, *asked.Filter)
	if err != nil {
		return nil, err
	}
	search.Shelves = []links.Shelf{{Holds: links.PermanentLinks, State: links.NotDeleted}}
	slugs, err := search.Slugs(q)
	if err != nil {
		return nil, err
	}
	return printables(q, call.Account.ID, slugs)
}
