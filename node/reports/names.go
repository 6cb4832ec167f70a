package reports

import "tapline/node/frame/ui"

// Signals are those that the fingerprint scores, the strongest first.
var Signals = []string{"model", "screen", "os_major", "language", "asn"}

func labels(names []string) (list []string) {
	for _, name := range names {
		list = append(list, ui.Label(name))
	}
	return list
}
