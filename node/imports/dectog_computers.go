package imports

import (
	"encoding/json"

	"tapline/node/frame/fields"
	"tapline/storage"
	storedlinks "tapline/storage/links"
)

// noteQRPage takes the source's apps, oldest first.
func (m *move) noteQRPage(id string, app fields.Object) {
	shows := string(app["desktop_qr"]) == "true"
	if len(m.appShowsQR) == 0 {
		m.appShowsQR[""] = shows
	}
	m.appShowsQR[storage.Text(id)] = shows
}

// keepQRPage has a link treat computers as its source did. DecTog and AdTo show them the QR page unless the link,
// its template or its app has a fallback_url. At AdTo, the desktop_qr of the link or its app shows it even so.
func (m *move) keepQRPage(q storage.Querier, link *storedlinks.Link, item json.RawMessage) error {
	var sent struct {
		DesktopQR   json.RawMessage `json:"desktop_qr"`
		ForwardPath json.RawMessage `json:"forward_path"` // which only Tapline has
	}
	if json.Unmarshal(item, &sent) != nil || sent.DesktopQR != nil && sent.ForwardPath != nil {
		return nil //nolint:nilerr // the link is refused for it
	}
	if link.DesktopQR == nil && m.appShowsQR[link.AppID] {
		link.DesktopQR = new(true)
	}
	if link.FallbackURL != "" {
		return nil
	}
	parents := [2]storage.Text{m.apps[link.AppID], m.templates[link.TemplateID]}
	inherited, known := m.inheritsFallback[parents]
	if !known {
		app, err := storedlinks.AppByIDOrOldest(q, m.account.ID, parents[0])
		if err != nil {
			return err
		}
		template, err := storage.Optional(storedlinks.TemplateByID(q, m.account.ID, string(parents[1])))
		if err != nil {
			return err
		}
		inherited = app != nil && app.FallbackURL != "" || template != nil && template.FallbackURL != ""
		m.inheritsFallback[parents] = inherited
	}
	if !inherited {
		link.DesktopQR = new(true)
	}
	return nil
}
