// Package secret derives every key of a cluster from CLUSTER_SECRET.
package secret

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"
)

const fileName = "cluster-secret"

// Secret is a CLUSTER_SECRET, or an override of one of its keys.
type Secret string

// Key derives 32 bytes. Stored data depends on each purpose, so none is ever reworded.
func (s Secret) Key(purpose string) []byte {
	key, err := hkdf.Key(sha256.New, []byte(s), nil, "tapline "+purpose, 32)
	if err != nil {
		panic(err) // only for a length that is too great
	}
	return key
}

// Box encrypts values that must be shown or used again.
type Box struct{ aead cipher.AEAD }

// Box returns the box for stored secrets.
func (s Secret) Box() Box {
	block, err := aes.NewCipher(s.Key("stored secrets"))
	if err != nil {
		panic(err) // the key has the right size
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	if err != nil {
		panic(err) // the block is AES
	}
	return Box{aead}
}

// Seal encrypts text.
func (b Box) Seal(text string) []byte { return b.aead.Seal(nil, nil, []byte(text), nil) }

// Open decrypts what Seal returned.
func (b Box) Open(sealed []byte) (string, error) {
	text, err := b.aead.Open(nil, nil, sealed, nil)
	return string(text), err
}

// RandomHex returns n random bytes in hex.
func RandomHex(n int) string {
	random := make([]byte, n)
	rand.Read(random)
	return hex.EncodeToString(random)
}

// Generated returns the secret that a lone node made in dir. The error is an
// fs.ErrNotExist if it made none.
func Generated(dir string) (Secret, error) {
	text, err := os.ReadFile(filepath.Join(dir, fileName))
	return Secret(strings.TrimSpace(string(text))), err
}

// GenerateOnce returns the secret in dir, making one if there is none.
func GenerateOnce(dir string) (Secret, error) {
	if known, err := Generated(dir); !errors.Is(err, fs.ErrNotExist) {
		return known, err
	}
	fresh := RandomHex(32)
	if err := renameio.WriteFile(filepath.Join(dir, fileName), []byte(fresh+"\n"), 0o600, renameio.WithTempDir(dir)); err != nil {
		return "", fmt.Errorf("store a generated CLUSTER_SECRET: %w", err)
	}
	return Secret(fresh), nil
}
