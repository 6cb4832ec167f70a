package settings

import (
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"strings"
)

// Outside is the services that revenue and devices are checked against. After
// complete, an empty URL means that the service is not called.
type Outside struct {
	ECBURL          string `name:"ecb-url" env:"ECB_URL" help:"The directory of the ECB's rate files. Default: https://www.ecb.europa.eu/stats/eurofxref, unless OFFLINE."`
	RatesURL        string `name:"rates-url" env:"RATES_URL" help:"The file of the rates that the ECB lacks. Default: https://cdn.jsdelivr.net/npm/@fawazahmed0/currency-api@latest/v1/currencies/eur.json, or else its mirror, unless OFFLINE."`
	GoogleCertsURL  string `name:"google-certs-url" env:"GOOGLE_CERTS_URL" help:"The keys that sign Google Play's notifications. Default: Google's, unless OFFLINE."`
	DeviceListURL   string `name:"device-list-url" env:"DEVICE_LIST_URL" help:"Google Play's list of devices. Default: Google's, unless OFFLINE."`
	ASAURL          string `name:"asa-url" env:"ASA_URL" help:"Where Apple Search Ads tokens are exchanged. Default: https://api-adservices.apple.com/api/v1/, unless OFFLINE."`
	ASARetryDelayMS int    `name:"asa-retry-delay-ms" env:"ASA_RETRY_DELAY_MS" default:"5000" help:"The pause between an install's first three attempts at Apple."`
	ASARetryBatch   int    `name:"asa-retry-batch" env:"ASA_RETRY_BATCH" default:"100" help:"How many pending Apple Search Ads tokens an hourly run tries."`
	AppleRootCA     string `name:"apple-root-ca" env:"APPLE_ROOT_CA" help:"For tests only: a DER or PEM certificate to trust in place of Apple's root."`

	AppleRoots  *x509.CertPool `kong:"-"` // nil for Apple's own
	RatesMirror string         `kong:"-"` // tried when RatesURL fails; only the default has one
}

func (o *Outside) complete(s *Settings) error {
	url := s.outsideURL
	o.ECBURL = strings.TrimRight(o.ECBURL, "/")
	if o.RatesURL == "" && !s.Node.Offline {
		o.RatesMirror = "https://latest.currency-api.pages.dev/v1/currencies/eur.json"
	}
	return errors.Join(
		url("ECB_URL", &o.ECBURL, "https://www.ecb.europa.eu/stats/eurofxref"),
		url("RATES_URL", &o.RatesURL, "https://cdn.jsdelivr.net/npm/@fawazahmed0/currency-api@latest/v1/currencies/eur.json"),
		url("GOOGLE_CERTS_URL", &o.GoogleCertsURL, "https://www.googleapis.com/oauth2/v3/certs"),
		url("DEVICE_LIST_URL", &o.DeviceListURL, "https://storage.googleapis.com/play_public/supported_devices.csv"),
		url("ASA_URL", &o.ASAURL, "https://api-adservices.apple.com/api/v1/"),
		demand(0 <= o.ASARetryDelayMS && o.ASARetryDelayMS <= 60_000, "ASA_RETRY_DELAY_MS must be from 0 to 60000"),
		demand(1 <= o.ASARetryBatch && o.ASARetryBatch <= 10_000, "ASA_RETRY_BATCH must be from 1 to 10000"),
		o.readAppleRoot(),
	)
}

// outsideURL fills in and checks the URL of an outside service.
func (s *Settings) outsideURL(name string, value *string, usual string) error {
	*value = s.orUnlessOffline(*value, usual)
	return checkURL(name, *value)
}

func (s *Settings) orUnlessOffline(set, usual string) string {
	if set == "" && !s.Node.Offline {
		return usual
	}
	return set
}

func (o *Outside) readAppleRoot() error {
	if o.AppleRootCA == "" {
		return nil
	}
	file, err := os.ReadFile(o.AppleRootCA)
	if err != nil {
		return fmt.Errorf("APPLE_ROOT_CA: %w", err)
	}
	o.AppleRoots = x509.NewCertPool()
	if root, err := x509.ParseCertificate(file); err == nil {
		o.AppleRoots.AddCert(root)
		return nil
	}
	return demand(o.AppleRoots.AppendCertsFromPEM(file), "APPLE_ROOT_CA must name a DER or PEM certificate")
}
