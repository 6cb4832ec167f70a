package visitor

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base32"
	"encoding/binary"
	"regexp"

	"tapline/storage"
)

// A click id is 15 bytes in lower-case base32hex, which sorts as its bytes do: 6 of
// Unix milliseconds, 5 random, and 4 of a MAC that also covers the account.

const (
	timeBytes   = 6
	signedBytes = 11
	idBytes     = 15
)

var (
	clickIDEncoding = base32.NewEncoding("0123456789abcdefghijklmnopqrstuv")
	clickIDShape    = regexp.MustCompile(`^[A-Za-z0-9_-]{8,32}$`)
)

// LooksLikeClickID reports whether id could be a click id, ours or DecTog's.
func LooksLikeClickID(id string) bool { return clickIDShape.MatchString(id) }

// ClickIDs is safe for concurrent use.
type ClickIDs struct{ mac cipher.Block }

// NewClickIDs takes a 32-byte key.
func NewClickIDs(key []byte) ClickIDs {
	block, err := aes.NewCipher(key)
	if err != nil {
		panic(err) // the key has the right size
	}
	return ClickIDs{block}
}

// New returns an id for a click on one of an account's links.
func (i ClickIDs) New(accountID int64, at storage.Time) string {
	var id [idBytes]byte
	binary.BigEndian.PutUint64(id[:], uint64(at)<<16)
	rand.Read(id[timeBytes:signedBytes])
	copy(id[signedBytes:], i.sign(accountID, id[:signedBytes]))
	return clickIDEncoding.EncodeToString(id[:])
}

// Verify returns the time of an id that this cluster issued to the account.
func (i ClickIDs) Verify(accountID int64, text string) (at storage.Time, ok bool) {
	id, at := decodeClickID(text)
	if id == nil || subtle.ConstantTimeCompare(id[signedBytes:], i.sign(accountID, id[:signedBytes])) != 1 {
		return 0, false
	}
	return at, true
}

// TimeInClickID is the time in an id that nobody has verified, or zero.
func TimeInClickID(text string) storage.Time {
	_, at := decodeClickID(text)
	return at
}

func decodeClickID(text string) (id []byte, at storage.Time) {
	id, err := clickIDEncoding.DecodeString(text)
	if err != nil || len(id) != idBytes || clickIDEncoding.EncodedLen(idBytes) != len(text) {
		return nil, 0
	}
	return id, storage.Time(binary.BigEndian.Uint64(id) >> 16)
}

// The message always fits one block, where a block cipher is a sound MAC.
func (i ClickIDs) sign(accountID int64, signed []byte) []byte {
	block := make([]byte, aes.BlockSize)
	binary.BigEndian.PutUint64(block[8:], uint64(accountID))
	copy(block, signed)
	i.mac.Encrypt(block, block)
	return block[:idBytes-signedBytes]
}
