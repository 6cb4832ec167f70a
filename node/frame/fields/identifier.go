package fields

import "strings"

// Identifier returns a device's or an advertising id, or "" for the zeros that a
// phone gives when it withholds one, which would make many phones a single device.
func Identifier[T ~string](id T) T {
	const shortest = 16 // an Android ID
	if len(id) >= shortest && strings.Trim(string(id), "0- ") == "" {
		return ""
	}
	return id
}
