package fields

import (
	"time"
	_ "time/tzdata" // a container may have no zone files

	"tapline/node/frame/refusal"
)

// Zone reads the IANA name of a time zone. Its error is a 400 that blames the field.
func Zone(field, name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	// A machine's own files, such as localtime, begin in lower case, and would differ between nodes.
	if err != nil || zone == time.Local || name == "" || name[0] < 'A' || name[0] > 'Z' {
		return nil, refusal.InvalidField(field, "must be an IANA time zone, such as Europe/Berlin")
	}
	return zone, nil
}
