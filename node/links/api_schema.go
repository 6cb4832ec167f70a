package links

import (
	"maps"
	"slices"

	"tapline/node/frame/api/glossary"
)

// Choices gives the API's document the actions.
func (BulkEdit) Choices() map[string][]string {
	actions := append(slices.Sorted(maps.Keys(switchActions)), deleteAction, restoreAction)
	return map[string][]string{"action": glossary.Strings(actions...)}
}

// RequestName is the filter's name in the API's document.
func (Filter) RequestName() string { return "LinkFilterInput" }
