package links

import (
	"strings"

	"tapline/node/frame/refusal"
	"tapline/node/frame/ui"
)

const previewsPerMinute = 30

// previewSource goes in a form whose handler is wrapped in fillPreview.
var previewSource = ui.Field{
	Name: "preview_page", Label: "Page to copy from", Kind: ui.URL,
	Aside: true, Placeholder: "https://example.com/spring",
	Hint: "Saving fills the empty fields below from this public page, once.",
}

// fillPreview completes a posted preview from the page that previewSource names.
func (s *Service) fillPreview(save ui.Handler) ui.Handler {
	return func(v *ui.Visit) error {
		address := strings.TrimSpace(v.PostForm.Get(previewSource.Name))
		if address == "" {
			return save(v)
		}
		if err := s.previewReads.Take(v, v.Person.ID); err != nil {
			return err
		}
		found, err := s.Previews.Read(v.Context(), address)
		if err != nil {
			return refusal.InvalidField(previewSource.Name, "%v", err)
		}
		texts := map[string]string{
			"og_title": found.Title, "og_description": found.Description, "og_image_url": found.ImageURL,
		}
		for name, text := range texts {
			if strings.TrimSpace(v.PostForm.Get(name)) == "" {
				v.PostForm.Set(name, text)
			}
		}
		v.PostForm.Del(previewSource.Name) // a form that is refused for another field shows what was found
		return save(v)
	}
}
