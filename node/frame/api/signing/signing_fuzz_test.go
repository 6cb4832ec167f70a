package signing

import (
	"net/http"
	"slices"
	"testing"
)

func FuzzOnlyASignatureOfTheSameBodyVerifies(f *testing.F) {
	for _, timestamp := range []string{"1800000000", "+1800001800", "1799998199", "-9223372036854775808", "1.8e9", ""} {
		f.Add("key", timestamp, Signature("key", timestamp, []byte("{}")), []byte("{}"))
	}
	f.Fuzz(func(t *testing.T, key, timestamp, forged string, body []byte) {
		verifies := func(key, signature string, body []byte) bool {
			return Verify(http.Header{TimestampHeader: {timestamp}, SignatureHeader: {signature}}, key, body) == nil
		}
		signature := Signature(key, timestamp, body)
		if !verifies(key, signature, body) {
			t.Error("the right signature does not verify")
		}
		if verifies(key+"x", signature, body) || verifies(key, signature, append(slices.Clone(body), ' ')) ||
			forged != signature && forged != "" && verifies(key, forged, body) {
			t.Error("another key, body or signature verifies")
		}
	})
}
