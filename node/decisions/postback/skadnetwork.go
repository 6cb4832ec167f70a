package postback

import (
	"cmp"
	"crypto/ecdsa"
	"crypto/sha256"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"tapline/storage/postbacks"
)

const separator = "\u2063"

type skAdNetwork struct {
	Version       string      `json:"version"`
	Network       string      `json:"ad-network-id"`
	Campaign      json.Number `json:"campaign-id"`
	Source        string      `json:"source-identifier"`
	AppID         int64       `json:"app-id"`
	TransactionID string      `json:"transaction-id"`
	Redownload    bool        `json:"redownload"`
	SourceApp     json.Number `json:"source-app-id"`
	SourceDomain  string      `json:"source-domain"`
	Fidelity      int         `json:"fidelity-type"`
	Won           bool        `json:"did-win"`
	Index         int         `json:"postback-sequence-index"`
	Signature     []byte      `json:"attribution-signature"`
}

// lastFields is how many of fidelity-type, did-win and postback-sequence-index a version has.
// Versions before 2.1 are signed on a curve that is no longer trusted.
var lastFields = map[string]int{"2.1": 0, "2.2": 1, "3.0": 2, "4.0": 3}

func (k Keys) readSKAdNetwork(body []byte) (postbacks.Postback, Refusal) {
	var s skAdNetwork
	err := json.Unmarshal(body, &s)
	claimed := postbacks.Postback{StoreID: s.AppID}
	if err != nil || s.Version == "" {
		return claimed, Malformed
	} else if _, known := lastFields[s.Version]; !known {
		return claimed, UnsupportedVersion
	}
	s.dropUnsigned()
	signed := s.signed()
	// With a separator inside a value, one signature would fit other fields.
	if slices.ContainsFunc(signed, func(value string) bool { return strings.Contains(value, separator) }) {
		return claimed, Malformed
	}
	digest := sha256.Sum256([]byte(strings.Join(signed, separator)))
	if !ecdsa.VerifyASN1(k[ProductionKey], digest[:], s.Signature) {
		return claimed, BadSignature
	}
	return s.postback(), ""
}

// dropUnsigned gives the fields that a version lacks the values that it implies.
func (s *skAdNetwork) dropUnsigned() {
	has := lastFields[s.Version]
	if has < 1 {
		s.Fidelity = 1
	}
	if has < 2 {
		s.Won = true
	}
	if has < 3 {
		s.Index, s.Source, s.SourceDomain = 0, s.Campaign.String(), ""
	}
}

func (s *skAdNetwork) signed() []string {
	values := []string{s.Version, s.Network, s.Source, strconv.FormatInt(s.AppID, 10), s.TransactionID, strconv.FormatBool(s.Redownload)}
	if shownIn := cmp.Or(s.SourceApp.String(), s.SourceDomain); shownIn != "" {
		values = append(values, shownIn)
	}
	last := []string{strconv.Itoa(s.Fidelity), strconv.FormatBool(s.Won), strconv.Itoa(s.Index)}
	return append(values, last[:lastFields[s.Version]]...)
}

func (s *skAdNetwork) postback() postbacks.Postback {
	p := postbacks.Postback{
		ID: s.TransactionID, Period: s.Index, StoreID: s.AppID, Network: s.Network, Source: s.Source,
		Kind: postbacks.Download, Interaction: postbacks.Click, Standing: standing(s.Won),
	}
	if s.Redownload {
		p.Kind = postbacks.Redownload
	}
	if s.Fidelity == 0 {
		p.Interaction = postbacks.View
	}
	return p
}
