package branch

import (
	"cmp"
	"net/http"
	"strings"

	"tapline/node/frame/fields"
	"tapline/node/frame/qrcode"
	"tapline/node/frame/web"
	"tapline/storage/links"
)

// codeSettings has no margin, since scanners need the one that every code has. No logo is fetched from a URL.
type codeSettings struct {
	Color      string `json:"code_color" cut:"16"`
	Background string `json:"background_color" cut:"16"`
	Width      int    `json:"width" range:"64,2048"`
	Format     string `json:"image_format" cut:"16"`
}

const defaultCodeWidth = 300

// drawCode answers with the QR code of a new link. The SDKs have no fallback here, so if the
// key may not make one now, the code holds the long link that they would have made.
func (s *Service) drawCode(c *call) (any, error) {
	request, err := readLinkRequest(c)
	if err != nil {
		return nil, err
	}
	nested, _ := fields.Parse(c.Fields["qr_code_settings"]) // anything else asks for nothing
	settings := fields.Lenient[codeSettings](nested)
	style, err := settings.style()
	if err != nil {
		return nil, err
	}
	url, err := s.share(c.Call, request, c.RequestID)
	if err != nil {
		status := web.Refusal(err).Status
		url = request.LongURL(s.hosts.LinkURL(c.Account, links.BranchLongSlug))
		if status != http.StatusForbidden && status != http.StatusTooManyRequests || len(url) > qrcode.MaxText {
			return nil, err
		}
	}
	picture := qrcode.Picture{Text: url, Style: style}
	if strings.EqualFold(settings.Format, "JPEG") {
		return nil, picture.ServeJPEG(c.Context(), c.Writer)
	}
	return nil, picture.Serve(c.Context(), c.Writer)
}

func (c codeSettings) style() (qrcode.Style, error) {
	style := qrcode.Plain
	style.Size = cmp.Or(c.Width, defaultCodeWidth)
	asked := map[string]string{"color": c.Color, "background": c.Background}
	return style.Read(func(key string) string { return asked[key] })
}
