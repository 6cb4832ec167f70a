// Package associations builds the files in which a host tells Apple and Google
// which apps may open its links. It has no I/O.
package associations

import (
	"cmp"
	"encoding/json"
	"slices"

	"tapline/storage/links"
)

// MaxBytes is Apple's limit of 128 KB, by the stricter reading. Google's file keeps to it too.
const MaxBytes = 128_000

// An account within these limits always fits in files of its own.
const (
	MaxApps         = 200
	MaxIdentifier   = 155 // characters of a bundle id or a package name
	MaxFingerprints = 600 // over all its apps
)

// Format is one platform's file. An app with a username shares its host with other accounts.
type Format struct {
	qualifies func(links.OwnedApp) bool
	build     func([]links.OwnedApp) any
}

// Build returns the file, or nil if it would list no app.
func (f Format) Build(served []links.OwnedApp) any {
	if listed := f.Listed(served); len(listed) > 0 {
		return f.build(listed)
	}
	return nil
}

// Listed returns the apps that the file holds, in their order. If not all fit,
// every account has an equal share of its bytes and of what others leave unused,
// which goes to its oldest apps. So only an account above its share loses any.
func (f Format) Listed(served []links.OwnedApp) []links.OwnedApp {
	served = slices.DeleteFunc(slices.Clone(served), func(app links.OwnedApp) bool { return !f.qualifies(app) })
	type entry struct{ index, bytes, accountBytes int }
	entries, used, frame := make([]entry, len(served)), map[int64]int{}, f.size(nil)
	for i, app := range served {
		bytes := f.size(served[i:i+1]) - frame + len(",,")
		used[app.AccountID] += bytes
		entries[i] = entry{i, bytes, used[app.AccountID]}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.accountBytes, b.accountBytes) })
	var chosen []int
	room := MaxBytes - frame - len("\n")
	for _, e := range entries {
		if room -= e.bytes; room < 0 {
			break
		}
		chosen = append(chosen, e.index)
	}
	slices.Sort(chosen)
	listed := make([]links.OwnedApp, len(chosen))
	for i, index := range chosen {
		listed[i] = served[index]
	}
	return listed
}

func (f Format) size(listed []links.OwnedApp) int {
	encoded, _ := json.Marshal(f.build(listed)) // text always encodes
	return len(encoded)
}

// LeftOut returns the ids of the apps that qualify for the file, and do not fit.
func (f Format) LeftOut(served []links.OwnedApp) map[string]bool {
	left := map[string]bool{}
	for _, app := range served {
		if f.qualifies(app) {
			left[app.ID] = true
		}
	}
	for _, app := range f.Listed(served) {
		delete(left, app.ID)
	}
	return left
}
