package webhooks

import (
	"strings"
	"testing"

	"tapline/storage"
	"tapline/storage/webhooks"
)

func TestSignatureVector(t *testing.T) {
	created, _ := storage.ParseTime("2027-01-05T08:00:00Z")
	d := webhooks.Delivery{EventID: "evt_00112233445566778899aabb", Event: webhooks.Test, CreatedAt: created,
		Data: `{"username":"orchard","test":true}`}
	body, signature, err := signed(d, "whsec_"+strings.Repeat("ab", 32))
	if err != nil || signature != "sha256=2aad2466c11d47e5a95dab7d4b72fb315f76de3924e525f5440bea0ade217b64" {
		t.Errorf("%s is signed %s: %v", body, signature, err)
	}
}
