package signing

import (
	"math/big"
	"net/http"
	"slices"
	"testing"
	"time"
)

func FuzzOnlyARecentSignatureOfTheSameBodyVerifies(f *testing.F) {
	now := time.Unix(1_800_000_000, 0)
	for _, timestamp := range []string{"1800000000", "+1800001800", "1799998199", "-9223372036854775808", "1.8e9", ""} {
		f.Add("key", timestamp, Signature("key", timestamp, []byte("{}")), []byte("{}"))
	}
	f.Fuzz(func(t *testing.T, key, timestamp, forged string, body []byte) {
		verifies := func(key, signature string, body []byte) bool {
			return Verify(http.Header{TimestampHeader: {timestamp}, SignatureHeader: {signature}}, key, body, now) == nil
		}
		seconds, isNumber := new(big.Int).SetString(timestamp, 10)
		recent := isNumber && seconds.Sub(seconds, big.NewInt(now.Unix())).CmpAbs(big.NewInt(30*60)) <= 0
		signature := Signature(key, timestamp, body)
		if verifies(key, signature, body) != recent {
			t.Errorf("the timestamp is recent: %t, and Verify disagrees", recent)
		}
		if verifies(key+"x", signature, body) || verifies(key, signature, append(slices.Clone(body), ' ')) ||
			forged != signature && verifies(key, forged, body) {
			t.Error("another key, body or signature verifies")
		}
	})
}
