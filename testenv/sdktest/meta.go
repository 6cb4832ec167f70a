package sdktest

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/hex"
	"fmt"
	"net/url"

	"tapline/testenv"
)

// MetaKey opens MetaReferrer.
const MetaKey = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"

// MetaAd is the campaign Winter, its ad set Parents and its ad Sledge, as Meta describes them.
const MetaAd = `{"account_id":1,"ad_id":2,"ad_objective_name":"APP_INSTALLS","campaign_group_id":3,"campaign_group_name":"Winter",
	"campaign_id":4,"campaign_name":"Parents","adgroup_id":5,"adgroup_name":"Sledge"}`

// MetaContent is the utm_content of Meta's referrer for an ad.
func MetaContent(ad string) string {
	gcm := testenv.Must(cipher.NewGCM(testenv.Must(aes.NewCipher(testenv.Must(hex.DecodeString(MetaKey))))))
	nonce := []byte("twelve bytes")
	return fmt.Sprintf(`{"app":0,"t":1,"source":{"data":"%x","nonce":"%x"}}`, gcm.Seal(nil, nonce, []byte(ad), nil), nonce)
}

// MetaReferrer is the referrer of an install from MetaAd.
func MetaReferrer() string {
	return "utm_source=apps.facebook.com&utm_campaign=fb4a&utm_content=" + url.QueryEscape(MetaContent(MetaAd))
}
