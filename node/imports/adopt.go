package imports

import (
	"context"
	"strings"

	"tapline/node/decisions/spelling"
	"tapline/node/frame/auth"
	"tapline/node/frame/change"
	"tapline/node/frame/refusal"
	"tapline/storage/accounts"
)

// SiteKey is the kind of an adopted key of the web pixel.
const SiteKey accounts.KeyKind = "site"

// OfferedKey is a key of another service.
type OfferedKey struct {
	Key string
	auth.Grants
	Origins []string // of a site key
}

// AdoptedKey describes a key without giving it away.
type AdoptedKey struct {
	Kind   accounts.KeyKind `json:"kind"`
	Prefix string           `json:"prefix"`
}

// SiteKeyAdopter makes a site key work from some origins.
type SiteKeyAdopter func(ctx context.Context, actor change.Actor, key string, origins []string) error

// Adopt takes an account key, an SDK key or a site key, of DecTog's or of AdTo's.
func (im *Importer) Adopt(ctx context.Context, actor change.Actor, offered OfferedKey) (AdoptedKey, error) {
	text := strings.TrimSpace(offered.Key)
	switch kind := spelling.KindOfKey(text); {
	case kind == spelling.SiteKey && len(offered.Origins) == 0:
		return AdoptedKey{}, refusal.InvalidField("origins",
			"must name the sites that use this site key, as in --origin https://www.example.com")
	case kind == spelling.SiteKey:
		return AdoptedKey{SiteKey, spelling.StartOfKey(text)}, im.adoptSiteKey(ctx, actor, text, offered.Origins)
	case kind != spelling.NoKey && len(offered.Origins) > 0:
		return AdoptedKey{}, refusal.InvalidField("origins", "are only for a site key")
	}
	key, err := im.issuer.AdoptKey(ctx, actor, text, offered.Grants)
	return AdoptedKey{key.Kind, key.Prefix}, err
}
