package ui

import (
	"strings"

	"tapline/node/decisions/devices"
)

// ModelName returns a stored model as people know it. Only Apple's have their
// marketing names; others keep their code, behind their maker.
func ModelName(manufacturer, model string) string {
	if name := devices.ReadModel(model).Name; name != "" {
		return name
	}
	if number, ok := strings.CutPrefix(model, "iphone"); ok {
		return strings.TrimSpace("iPhone " + strings.TrimSpace(number))
	} else if number, ok := strings.CutPrefix(model, "ipad"); ok {
		return "iPad" + number
	}
	words := strings.Fields(model)
	for i, word := range words {
		if words[i] = Capital(word); strings.Contains(word, "-") {
			words[i] = strings.ToUpper(word)
		}
	}
	if model != "" && !strings.HasPrefix(model, strings.ToLower(manufacturer)) {
		return Capital(manufacturer) + " " + strings.Join(words, " ")
	}
	return strings.Join(words, " ")
}
