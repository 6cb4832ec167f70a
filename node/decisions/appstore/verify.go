// Package appstore verifies and reads what Apple signs: StoreKit 2 transactions
// and App Store Server Notifications, version 2. It calls nothing.
package appstore

import (
	"cmp"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/sha256"
	"crypto/x509"
	"crypto/x509/pkix"
	_ "embed" // for the root certificate
	"encoding/asn1"
	"encoding/base64"
	"encoding/json"
	"errors"
	"math/big"
	"slices"
	"strings"
	"sync"
	"time"
)

//go:embed AppleRootCA-G3.pem
var appleRootPEM []byte

var appleRoot = sync.OnceValue(func() *x509.CertPool {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(appleRootPEM)
	return roots
})

// Apple's root also signs developers' own certificates, which lack these extensions.
var (
	leafMarker         = asn1.ObjectIdentifier{1, 2, 840, 113635, 100, 6, 11, 1}
	intermediateMarker = asn1.ObjectIdentifier{1, 2, 840, 113635, 100, 6, 2, 1}
)

const maxSignedBytes = 256 << 10

// The errors are worded to follow the name of the field that held the JWS.
var (
	errMalformed = errors.New("is not a JWS with ES256, three certificates and a signedDate")
	errChain     = errors.New("has certificates that did not lead to Apple's root when it was signed")
	errSignature = errors.New("has a signature that does not verify")
)

// Verifier trusts Apple's root certificate, unless it is given others.
type Verifier struct{ Roots *x509.CertPool }

// open verifies a JWS and decodes its payload.
func (v Verifier) open(jws string, into any) error {
	if len(jws) > maxSignedBytes || strings.Count(jws, ".") != 2 {
		return errMalformed
	}
	parts := strings.Split(jws, ".")
	var header struct {
		Algorithm string   `json:"alg"`
		Chain     [][]byte `json:"x5c"`
	}
	var claims struct {
		SignedDate float64 `json:"signedDate"`
	}
	if decode(parts[0], &header) != nil || decode(parts[1], &claims) != nil ||
		header.Algorithm != "ES256" || len(header.Chain) != 3 || claims.SignedDate <= 0 {
		return errMalformed
	}
	key, err := v.leafKey(header.Chain[0], header.Chain[1], time.UnixMilli(int64(claims.SignedDate)))
	if err != nil {
		return err
	}
	signature, err := base64.RawURLEncoding.DecodeString(parts[2])
	digest := sha256.Sum256([]byte(parts[0] + "." + parts[1]))
	if err != nil || len(signature) != 64 ||
		!ecdsa.Verify(key, digest[:], new(big.Int).SetBytes(signature[:32]), new(big.Int).SetBytes(signature[32:])) {
		return errSignature
	}
	if decode(parts[1], into) != nil {
		return errors.New("holds a field of the wrong type")
	}
	return nil
}

// leafKey ignores the root that the sender offers.
func (v Verifier) leafKey(leafDER, intermediateDER []byte, at time.Time) (*ecdsa.PublicKey, error) {
	leaf, failed := x509.ParseCertificate(leafDER)
	intermediate, err := x509.ParseCertificate(intermediateDER)
	if failed != nil || err != nil || !has(leaf, leafMarker) || !has(intermediate, intermediateMarker) {
		return nil, errChain
	}
	intermediates := x509.NewCertPool()
	intermediates.AddCert(intermediate)
	chains, err := leaf.Verify(x509.VerifyOptions{
		Roots: cmp.Or(v.Roots, appleRoot()), Intermediates: intermediates,
		CurrentTime: at, KeyUsages: []x509.ExtKeyUsage{x509.ExtKeyUsageAny},
	})
	if err != nil || !slices.ContainsFunc(chains, func(chain []*x509.Certificate) bool { return len(chain) == 3 }) {
		return nil, errChain
	}
	if key, ok := leaf.PublicKey.(*ecdsa.PublicKey); ok && key.Curve == elliptic.P256() {
		return key, nil
	}
	return nil, errSignature
}

func has(certificate *x509.Certificate, marker asn1.ObjectIdentifier) bool {
	return slices.ContainsFunc(certificate.Extensions, func(e pkix.Extension) bool { return e.Id.Equal(marker) })
}

func decode(part string, into any) error {
	text, err := base64.RawURLEncoding.DecodeString(part)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}
