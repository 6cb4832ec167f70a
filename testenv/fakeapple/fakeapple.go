// Package fakeapple signs transactions and notifications as the App Store does,
// under a root certificate of its own.
package fakeapple

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/base64"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// Claims are the fields of a payload.
type Claims = map[string]any

// The places in a chain.
const (
	Leaf = iota
	Intermediate
	Root
)

// Store holds a chain and its leaf's key.
type Store struct {
	RootFile string // for APPLE_ROOT_CA
	Roots    *x509.CertPool

	t     testing.TB
	key   *ecdsa.PrivateKey
	chain [3][]byte
}

// New makes a chain like Apple's. Each flaw can change the certificates first.
func New(t testing.TB, flaws ...func(*[3]x509.Certificate)) *Store {
	s := &Store{RootFile: filepath.Join(t.TempDir(), "root.der"), Roots: x509.NewCertPool(), t: t}
	var chain [3]x509.Certificate
	for i, name := range []string{"leaf", "intermediate", "root"} {
		chain[i] = x509.Certificate{
			Subject: pkix.Name{CommonName: name}, IsCA: i != Leaf, BasicConstraintsValid: true,
			NotBefore: time.Now().AddDate(-1, 0, 0), NotAfter: time.Now().AddDate(1, 0, 0),
		}
	}
	for i, marker := range []asn1.ObjectIdentifier{{1, 2, 840, 113635, 100, 6, 11, 1}, {1, 2, 840, 113635, 100, 6, 2, 1}} {
		chain[i].ExtraExtensions = []pkix.Extension{{Id: marker, Value: asn1.NullBytes}}
	}
	for _, flaw := range flaws {
		flaw(&chain)
	}
	var keys [3]*ecdsa.PrivateKey
	for i := Root; i >= Leaf; i-- {
		var err error
		keys[i], err = ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
		s.check(err)
		issuer := min(i+1, Root)
		s.chain[i], err = x509.CreateCertificate(rand.Reader, &chain[i], &chain[issuer], &keys[i].PublicKey, keys[issuer])
		s.check(err)
	}
	root, err := x509.ParseCertificate(s.chain[Root])
	s.check(err)
	s.check(os.WriteFile(s.RootFile, root.Raw, 0o600))
	s.Roots.AddCert(root)
	s.key = keys[Leaf]
	return s
}

// Sign returns a JWS of the claims, signed now. Later claims replace earlier ones.
func (s *Store) Sign(layers ...Claims) string {
	claims := Claims{"signedDate": time.Now().UnixMilli()}
	for _, layer := range layers {
		maps.Copy(claims, layer)
	}
	signed := s.encode(Claims{"alg": "ES256", "x5c": s.chain}) + "." + s.encode(claims)
	digest := sha256.Sum256([]byte(signed))
	first, second, err := ecdsa.Sign(rand.Reader, s.key, digest[:])
	s.check(err)
	return signed + "." + base64.RawURLEncoding.EncodeToString(append(first.FillBytes(make([]byte, 32)), second.FillBytes(make([]byte, 32))...))
}

// Transaction is a purchase of 4.99 euros in com.orchard.app, but for the changes.
func (s *Store) Transaction(id string, changes Claims) string {
	return s.Sign(Claims{
		"transactionId": id, "originalTransactionId": id, "bundleId": "com.orchard.app", "environment": "Production",
		"productId": "pro", "type": "Auto-Renewable Subscription", "quantity": 1, "price": 4990, "currency": "EUR",
	}, changes)
}

// Notification is the body that tells of such a transaction. The changes apply to its payload too.
func (s *Store) Notification(kind, id string, changes Claims) Claims {
	data := Claims{"bundleId": "com.orchard.app", "appAppleId": 123456789, "environment": "Production",
		"signedTransactionInfo": s.Transaction(id, changes)}
	maps.Copy(data, changes)
	return Claims{"signedPayload": s.Sign(Claims{"notificationType": kind, "notificationUUID": rand.Text(), "data": data}, changes)}
}

func (s *Store) encode(claims Claims) string {
	text, err := json.Marshal(claims)
	s.check(err)
	return base64.RawURLEncoding.EncodeToString(text)
}

func (s *Store) check(err error) {
	if err != nil {
		s.t.Fatal(err)
	}
}
