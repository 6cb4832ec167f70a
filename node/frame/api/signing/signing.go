// Package signing is DecTog's request signature, for both ends of a call.
package signing

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"strconv"
	"time"

	"tapline/node/decisions/spelling"
	"tapline/node/frame/refusal"
)

// The two headers of a signed request. AdTo's names for them are read too.
var (
	TimestampHeader = spelling.Timestamp.DecTog
	SignatureHeader = spelling.Signature.DecTog
)

const maxSkewSeconds = 1800

// Signature returns the value of SignatureHeader.
func Signature(key, timestamp string, body []byte) string {
	digest := sha256.Sum256(body)
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(timestamp + "." + hex.EncodeToString(digest[:])))
	return "v1=" + hex.EncodeToString(mac.Sum(nil))
}

// Sign adds the key and both headers to a request.
func Sign(header http.Header, key string, body []byte, now time.Time) {
	timestamp := strconv.FormatInt(now.Unix(), 10)
	header.Set("Authorization", "Bearer "+key)
	header.Set(TimestampHeader, timestamp)
	header.Set(SignatureHeader, Signature(key, timestamp, body))
}

// Verify returns a 401 unless the request was signed with key, recently.
func Verify(header http.Header, key string, body []byte, now time.Time) error {
	timestamp, signature := spelling.Timestamp.Read(header.Get), spelling.Signature.Read(header.Get)
	if timestamp == "" || signature == "" {
		return refusal.New(http.StatusUnauthorized, "signature_required", "Send x-dectog-timestamp and x-dectog-signature")
	}
	seconds, err := strconv.ParseInt(timestamp, 10, 64)
	if err != nil || seconds < now.Unix()-maxSkewSeconds || seconds > now.Unix()+maxSkewSeconds {
		return refusal.New(http.StatusUnauthorized, "stale_timestamp", "x-dectog-timestamp must be Unix seconds within 30 minutes of now")
	}
	if !hmac.Equal([]byte(signature), []byte(Signature(key, timestamp, body))) {
		return refusal.New(http.StatusUnauthorized, "invalid_signature", "The signature does not match the body and timestamp")
	}
	return nil
}
