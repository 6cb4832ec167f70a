// Package branchlink translates between Branch's link keys and a link's settings. It has no I/O.
//
// A key that a setting holds exactly is kept only there. Any other stays in the link's metadata as it
// was sent, and is given back for as long as the setting that came of it is unchanged.
package branchlink

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const (
	// MaxBytes is the most that a link's keys may take, as JSON. As a long link they then fit the URL of an open.
	MaxBytes = 10 << 10
	maxDepth = 32
	// singleUse is a link's type.
	singleUse = "1"
)

// Keys is a JSON object, with numbers as they were written.
type Keys = map[string]any

// Request is a link as an SDK describes it, in a call or in a long link.
type Request struct {
	Alias, Channel, Feature, Stage, Campaign string
	Tags                                     []string
	SingleUse                                bool
	Duration                                 int64
	Data                                     Keys
}

// ErrTooLarge is for a link that is past MaxBytes, or nested too deep.
var ErrTooLarge = fmt.Errorf("a link's keys must be at most %d bytes, and nested at most %d deep", MaxBytes, maxDepth)

// ReadRequest reads a call's body. Only data is refused for its type, since a link without it would mislead.
func ReadRequest(body map[string]json.RawMessage) (Request, error) {
	text := func(key string) string { return textOf(decode(body[key])) }
	r := Request{
		Alias: text("alias"), Channel: text("channel"), Feature: text("feature"), Stage: text("stage"),
		Campaign: text("campaign"), SingleUse: text("type") == singleUse, Duration: seconds(text("duration")),
		Tags: textsOf(decode(body["tags"])),
	}
	data := decode(body["data"])
	if encoded, isText := data.(string); isText {
		data = decode([]byte(encoded))
	}
	var isObject bool
	if r.Data, isObject = data.(Keys); !isObject && decode(body["data"]) != nil {
		return r, errors.New("data must be an object")
	}
	err := r.checkSize()
	return r, err
}

func (r *Request) checkSize() error {
	bytes := len(r.Channel) + len(r.Feature) + len(r.Stage) + len(r.Campaign) + len(encode(r.Tags)) + len(encode(r.Data))
	if bytes > MaxBytes || depth(r.Data) > maxDepth {
		return ErrTooLarge
	}
	return nil
}

// IsAppsOwn reports whether a key of a link's data is none of Branch's.
func IsAppsOwn(key string) bool { return strings.IndexAny(key, "$~+") != 0 }

// These start the SDKs' validators, and crash iOS unless they are strings.
var validatorKeys = []string{"validate_integration", "bnc_validate", "_branch_validate"}

// trusted returns a copy without the keys that only the server may set, and those that would harm the app.
func trusted(keys Keys) Keys {
	kept := Keys{}
	maps.Copy(kept, keys)
	maps.DeleteFunc(kept, func(key string, value any) bool {
		return strings.IndexAny(key, "~+") == 0 || slices.Contains(validatorKeys, key) || key == propertiesKey ||
			value == nil && !IsAppsOwn(key)
	})
	return kept
}

// MendJSON escapes the control characters that iOS leaves raw in strings.
func MendJSON(text []byte) []byte {
	if !bytes.ContainsFunc(text, func(r rune) bool { return r < ' ' }) {
		return text
	}
	mended := make([]byte, 0, len(text))
	var inString, escaped bool
	for _, b := range text {
		if inString && b < ' ' {
			mended = fmt.Appendf(mended, `\u%04x`, b)
		} else {
			mended = append(mended, b)
		}
		inString = inString != (b == '"' && !escaped)
		escaped = inString && b == '\\' && !escaped
	}
	return mended
}
