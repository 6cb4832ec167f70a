// Package spelling pairs DecTog's names on the wire with those of AdTo, its later edition. The rest of the code
// uses DecTog's, and asks here to read or write both.
package spelling

import "cmp"

// Header is one HTTP header under its two names.
type Header struct{ DecTog, AdTo string }

func header(name string) Header { return Header{"X-Dectog-" + name, "X-Adto-" + name} }

// The headers that have two names.
var (
	SDK       = header("Sdk")
	Timestamp = header("Timestamp")
	Signature = header("Signature")
	NoTrack   = header("No-Track")
	Event     = header("Event")
	EventID   = header("Event-Id")
	Rows      = header("Rows")
)

// Read returns the value under either name. It takes a function such as http.Header.Get.
func (h Header) Read(get func(name string) string) string { return cmp.Or(get(h.DecTog), get(h.AdTo)) }

// Write gives the value both names. It takes a function such as http.Header.Set.
func (h Header) Write(set func(name, value string), value string) {
	set(h.DecTog, value)
	set(h.AdTo, value)
}
