package postback

import (
	"encoding/json"

	"github.com/go-jose/go-jose/v4"

	"tapline/storage/postbacks"
)

type attributionKit struct {
	ID      string `json:"postback-identifier"`
	AppID   int64  `json:"advertised-item-identifier"`
	Network string `json:"ad-network-identifier"`
	Source  string `json:"source-identifier"`
	Kind    string `json:"conversion-type"`
	Won     bool   `json:"did-win"`
	Index   int    `json:"postback-sequence-index"`
}

func (k Keys) readAttributionKit(compact string) (postbacks.Postback, Refusal) {
	var a attributionKit
	jws, err := jose.ParseSignedCompact(compact, []jose.SignatureAlgorithm{jose.ES256})
	if err != nil || json.Unmarshal(jws.UnsafePayloadWithoutVerification(), &a) != nil {
		return postbacks.Postback{}, Malformed
	}
	p := postbacks.Postback{
		ID: a.ID, Period: a.Index, StoreID: a.AppID, Network: a.Network, Source: a.Source, Kind: a.Kind, Standing: standing(a.Won),
	}
	keyID := jws.Signatures[0].Protected.KeyID
	if k[keyID] == nil {
		return p, UnknownKey
	} else if _, err := jws.Verify(k[keyID]); err != nil {
		return p, BadSignature
	}
	if keyID != ProductionKey {
		p.Standing = postbacks.Development
	}
	return p, ""
}
