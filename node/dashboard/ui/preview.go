package ui

import (
	"strings"

	"tapline/node/refusal"
)

const previewsPerMinute = 30

// PreviewSource goes in a form whose handler is wrapped in FillPreview.
var PreviewSource = Field{Name: "preview_page", Label: "Page to copy from", Kind: URL, Aside: true, Placeholder: "https://example.com/spring",
	Hint: "Saving fills the empty fields below from this public page, once."}

// FillPreview completes a posted preview from the page that PreviewSource names.
func FillPreview(save Handler) Handler {
	return func(v *Visit) error {
		address := strings.TrimSpace(v.PostForm.Get(PreviewSource.Name))
		if address == "" {
			return save(v)
		}
		if err := v.Frame.previewReads.Take(v, v.Person.ID); err != nil {
			return err
		}
		found, err := v.Frame.Previews.Read(v.Context(), address)
		if err != nil {
			return refusal.InvalidField(PreviewSource.Name, "%v", err)
		}
		for name, text := range map[string]string{"og_title": found.Title, "og_description": found.Description, "og_image_url": found.ImageURL} {
			if strings.TrimSpace(v.PostForm.Get(name)) == "" {
				v.PostForm.Set(name, text)
			}
		}
		v.PostForm.Del(PreviewSource.Name) // a form that is refused for another field shows what was found
		return save(v)
	}
}
