package auth

import (
	"context"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/sync/semaphore"
	"golang.org/x/text/unicode/norm"

	"tapline/node/frame/core"
	"tapline/node/frame/refusal"
	"tapline/storage"
)

const (
	hashFormat = "pbkdf2-sha256 %d %s %s" // iterations, salt, key
	iterations = 600_000

	longPassword = 12
)

// PasswordRule describes checkPassword to a person.
const PasswordRule = "At least 12 characters, or 8 with a capital, a lower-case letter and a digit."

// hashing leaves half of the cores to taps, however many people sign in.
var hashing = semaphore.NewWeighted(int64(max(1, core.Cores/2)))

func checkPassword(password string) error {
	length := utf8.RuneCountInString(password)
	mixed := strings.ContainsFunc(password, unicode.IsLower) &&
		strings.ContainsFunc(password, unicode.IsUpper) &&
		strings.ContainsFunc(password, unicode.IsDigit)
	switch {
	case length > 256:
		return refusal.InvalidField("password", "must be at most 256 characters")
	case length < 8 || length < longPassword && !mixed:
		return refusal.InvalidField("password", "needs 12 characters, or 8 with a capital, a lower-case letter and a digit")
	}
	return nil
}

// hashPassword refuses a weak password.
func hashPassword(ctx context.Context, password string) (storage.Text, error) {
	if err := checkPassword(password); err != nil {
		return "", err
	}
	salt := rand.Text()
	key, err := derive(ctx, password, salt, iterations)
	return storage.Text(fmt.Sprintf(hashFormat, iterations, salt, key)), err
}

// passwordMatches takes as long for an empty hash, so that its time does not
// tell whether a person exists.
func passwordMatches(ctx context.Context, hash storage.Text, password string) (bool, error) {
	rounds, salt, want := iterations, "", ""
	_, _ = fmt.Sscanf(string(hash), hashFormat, &rounds, &salt, &want) // no key equals an empty one
	got, err := derive(ctx, password, salt, rounds)
	return err == nil && subtle.ConstantTimeCompare([]byte(got), []byte(want)) == 1, err
}

func derive(ctx context.Context, password, salt string, rounds int) (string, error) {
	if err := hashing.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer hashing.Release(1)
	// Keyboards differ in how they spell an accent.
	key, err := pbkdf2.Key(sha256.New, norm.NFC.String(password), []byte(salt), rounds, sha256.Size)
	return hex.EncodeToString(key), err
}
