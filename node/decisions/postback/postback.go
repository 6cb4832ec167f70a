// Package postback verifies and reads the copies of SKAdNetwork's and AdAttributionKit's postbacks.
package postback

import (
	"crypto/ecdsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"tapline/storage"
	"tapline/storage/postbacks"
)

// Refusal is why a body is not believed. Sending it again would change nothing.
type Refusal string

// The reasons.
const (
	Malformed          Refusal = "malformed"
	BadSignature       Refusal = "bad_signature"
	UnknownKey         Refusal = "unknown_key"
	UnsupportedVersion Refusal = "unsupported_version"
)

// ProductionKey names the key of real installs. It also signs all of SKAdNetwork's postbacks.
const ProductionKey = "apple-cas-identifier/0"

// Keys are P-256 keys by their ids.
type Keys map[string]*ecdsa.PublicKey

// Apple is the keys that Apple publishes.
var Apple = Keys{
	ProductionKey: parseKey("MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEWdp8GPcGqmhgzEFj9Z2nSpQVddayaPe4FMzqM9wib1+aHaaIzoHoLN9zW4K8y4SP" +
		"ykE3YVK3sVqW6Af0lfx3gg=="),
	"apple-development-identifier/0": parseKey("MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAELeEDzpJEP+/qRSE5hJVC1p1J0ssUnQGMzBBbvnACBok8OVGG" +
		"LgxL0myrKiy6lvRtSlLRsWit87i+vftD8AEqeQ=="),
	"apple-development-identifier/1": parseKey("MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE8YzdO7eM97s/IJ25kdW5CZ3A14USE5IJ5Ha/vhWaxI6UBI1Z" +
		"xCEvjrKxVluVGe6qWwF1BDFq+QHqKfH5u+wxHQ=="),
}

func parseKey(text string) *ecdsa.PublicKey {
	der, _ := base64.StdEncoding.DecodeString(text) // a bad one does not parse
	key, err := x509.ParsePKIXPublicKey(der)
	if err != nil {
		panic(err)
	}
	return key.(*ecdsa.PublicKey)
}

// envelope is what both formats have outside their signature, and what tells them apart.
// Anyone on the way can change it, so an odd value is dropped and costs no install.
type envelope struct {
	JWS         string `json:"jws-string"`
	Fine        any    `json:"conversion-value"`
	Coarse      any    `json:"coarse-conversion-value"`
	Interaction any    `json:"ad-interaction-type"`
}

// Read returns what a body in either format says, or else why it is refused.
// A refused one has only the StoreID that it claims, if that could be read.
func (k Keys) Read(body []byte) (p postbacks.Postback, refused Refusal) {
	var outer envelope
	switch {
	case json.Unmarshal(body, &outer) != nil:
		return p, Malformed
	case outer.JWS != "":
		p, refused = k.readAttributionKit(outer.JWS)
		p.Interaction = oneOf(outer.Interaction, postbacks.View, postbacks.Click)
	default:
		p, refused = k.readSKAdNetwork(body)
	}
	if refused == "" && !whole(p) {
		refused = Malformed
	}
	if refused != "" {
		return postbacks.Postback{StoreID: p.StoreID}, refused
	}
	p.Value = outer.value()
	return p, ""
}

// whole refuses a space, which none of Apple's ids has, and which parts the values of a stored postback.
func whole(p postbacks.Postback) bool {
	return p.ID != "" && p.StoreID > 0 && p.Network != "" && 0 <= p.Period && p.Period <= 2 &&
		!strings.ContainsFunc(p.Network+p.Source, func(r rune) bool { return r <= ' ' }) &&
		oneOf(p.Kind, postbacks.Download, postbacks.Redownload, postbacks.Reengagement) != ""
}

func (e envelope) value() storage.Text {
	if fine, ok := e.Fine.(float64); ok && 0 <= fine && fine <= 63 && fine == float64(int(fine)) {
		return storage.Text(strconv.Itoa(int(fine)))
	}
	return oneOf(e.Coarse, "low", "medium", "high")
}

func oneOf(sent any, known ...string) storage.Text {
	if text, _ := sent.(string); slices.Contains(known, text) {
		return storage.Text(text)
	}
	return ""
}

func standing(won bool) string {
	if won {
		return postbacks.Won
	}
	return postbacks.Lost
}
