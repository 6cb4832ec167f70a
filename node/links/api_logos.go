package links

import (
	"bytes"
	"image/png"
	"net/http"

	"tapline/node/frame/api"
	"tapline/node/frame/core"
	"tapline/node/frame/qrcode"
	"tapline/node/frame/refusal"
	"tapline/node/frame/web"
	"tapline/storage"
	"tapline/storage/links"
)

// Logo describes a logo as it is stored, which is as a small PNG.
type Logo struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	Bytes  int `json:"bytes"`
}

// LogoRemoval says whether there was a logo to remove.
type LogoRemoval struct {
	Deleted bool `json:"deleted"`
}

func (s *Service) logoRoutes() (routes []api.Route) {
	for _, of := range []struct{ path, whose string }{{"account/logo", "the account's"}, {"apps/:id/logo", "an app's"}} {
		routes = append(routes, api.Route{
			Method: http.MethodPut, Path: of.path, Access: api.ServerKey,
			Summary:  "Upload " + of.whose + " logo for QR codes: " + qrcode.UploadLimits,
			Consumes: []string{"image/png", "image/jpeg", "image/webp", "image/gif"}, Response: Logo{}, Handle: s.putLogo,
		}, api.Route{
			Method: http.MethodGet, Path: of.path, Access: api.ServerKey, Summary: "Get " + of.whose + " logo",
			Produces: []string{"image/png"}, Handle: s.getLogo,
		}, api.Route{
			Method: http.MethodDelete, Path: of.path, Access: api.AccountKey, Summary: "Remove " + of.whose + " logo",
			Response: LogoRemoval{}, Handle: s.deleteLogo,
		})
	}
	return routes
}

func (s *Service) putLogo(call *api.Call) (any, error) {
	stored, err := s.uploadLogo(call.Context(), call.Actor(), call.Param("id"), call.Body())
	if err != nil {
		return nil, err
	}
	header, err := png.DecodeConfig(bytes.NewReader(stored))
	return Logo{header.Width, header.Height, len(stored)}, err
}

func (s *Service) getLogo(call *api.Call) (any, error) {
	logo, err := core.Confirmed(call.Context(), s.replica, func(q storage.Querier) ([]byte, error) {
		return links.OwnLogo(q, call.Account.ID, call.Param("id"))
	})
	if err != nil {
		return nil, refusal.IfMissing(err, "No logo has been uploaded")
	}
	web.Write(call.Writer, http.StatusOK, "image/png", logo)
	return nil, nil
}

func (s *Service) deleteLogo(call *api.Call) (any, error) {
	deleted, err := s.commands.SetLogo(call.Context(), logoChange{Actor: call.Actor(), AppID: call.Param("id")})
	return LogoRemoval{deleted}, err
}
