package appstore

import (
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"tapline/testenv"
	"tapline/testenv/fakeapple"
)

func TestTheEmbeddedRootIsApples(t *testing.T) {
	block, _ := pem.Decode(appleRootPEM)
	if got := fmt.Sprintf("%x", sha256.Sum256(block.Bytes)); got != "63343abfb89a6a03ebb57e9b3f5fa7be7c4f5c756f3017b3a8c488c3653e9179" {
		t.Errorf("its fingerprint is %s", got)
	}
	if appleRoot().Equal(x509.NewCertPool()) {
		t.Error("it was not loaded")
	}
}

func TestApplesTestNotificationVerifiesOnlyUnderItsOwnRoot(t *testing.T) {
	der, err := os.ReadFile(testenv.Sample(t, "apple-test-ca.der"))
	if err != nil {
		t.Fatal(err)
	}
	jws, err := os.ReadFile(testenv.Sample(t, "apple-test-notification.jws"))
	if err != nil {
		t.Fatal(err)
	}
	root, err := x509.ParseCertificate(der)
	if err != nil {
		t.Fatal(err)
	}
	roots := x509.NewCertPool()
	roots.AddCert(root)
	n, err := Verifier{roots}.Notification(strings.TrimSpace(string(jws)))
	if err != nil || n.Type != "TEST" || n.Subject != (Subject{"com.example", 1234, "Sandbox"}) || n.SignedAt != 1681314324000 {
		t.Errorf("got %+v, %v", n, err)
	}
	if _, err := (Verifier{}).Notification(strings.TrimSpace(string(jws))); !errors.Is(err, errChain) {
		t.Errorf("under the production root: %v", err)
	}
}

func TestAFlawedChainIsRefused(t *testing.T) {
	type chain = [3]x509.Certificate
	for name, flaw := range map[string]func(*chain){
		"a plain leaf":                  func(c *chain) { c[fakeapple.Leaf].ExtraExtensions = nil },
		"a plain intermediate":          func(c *chain) { c[fakeapple.Intermediate].ExtraExtensions = nil },
		"an intermediate that is no CA": func(c *chain) { c[fakeapple.Intermediate].IsCA = false },
		"an expired leaf":               func(c *chain) { c[fakeapple.Leaf].NotAfter = time.Now().Add(-time.Hour) },
	} {
		store := fakeapple.New(t, flaw)
		if _, err := (Verifier{store.Roots}).Transaction(store.Transaction("1", nil)); !errors.Is(err, errChain) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestCertificatesAreJudgedAtTheSignedDate(t *testing.T) {
	store := fakeapple.New(t, func(c *[3]x509.Certificate) { c[fakeapple.Leaf].NotAfter = time.Now().Add(-time.Hour) })
	if _, err := (Verifier{store.Roots}).Transaction(store.Transaction("1", fakeapple.Claims{"signedDate": time.Now().AddDate(0, 0, -1).UnixMilli()})); err != nil {
		t.Error(err)
	}
}

func TestAnythingAlteredOrForeignIsRefused(t *testing.T) {
	store, other := fakeapple.New(t), fakeapple.New(t)
	parts := strings.Split(store.Transaction("1", nil), ".")
	header, _ := base64.RawURLEncoding.DecodeString(parts[0])
	unsigned := base64.RawURLEncoding.EncodeToString([]byte(strings.Replace(string(header), "ES256", "none", 1)))
	notification := func(changes fakeapple.Claims) string {
		return store.Notification("REFUND", "1", changes)["signedPayload"].(string)
	}
	for name, test := range map[string]struct {
		jws  string
		want error
	}{
		"another payload":       {parts[0] + "." + strings.Split(store.Transaction("2", nil), ".")[1] + "." + parts[2], errSignature},
		"no signature":          {parts[0] + "." + parts[1] + ".", errSignature},
		"no algorithm":          {unsigned + "." + parts[1] + ".", errMalformed},
		"no date":               {store.Sign(fakeapple.Claims{"signedDate": nil}), errMalformed},
		"another root":          {other.Transaction("1", nil), errChain},
		"a foreign transaction": {notification(fakeapple.Claims{"signedTransactionInfo": other.Transaction("1", nil)}), errChain},
		"foreign renewal info":  {notification(fakeapple.Claims{"signedRenewalInfo": other.Sign()}), errChain},
	} {
		if _, err := (Verifier{store.Roots}).Notification(test.jws); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
	sandbox := store.Transaction("1", fakeapple.Claims{"environment": "Sandbox"})
	if _, err := (Verifier{store.Roots}).Notification(notification(fakeapple.Claims{"signedTransactionInfo": sandbox})); err == nil {
		t.Error("a sandbox transaction passed inside a production notification")
	}
}
