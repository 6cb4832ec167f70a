package imports

import (
	"tapline/node/frame/api/glossary"
	"tapline/node/imports/linkfile"
)

// Choices gives the API's document the formats.
func (Report) Choices() map[string][]string {
	return map[string][]string{"format": glossary.Strings(linkfile.Formats...)}
}
