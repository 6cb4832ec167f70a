package settings

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// API is the limits of /api/v1.
type API struct {
	RateLimitAccount    int           `env:"RATE_LIMIT_ACCOUNT" default:"60000" help:"Calls a minute that a node takes from one key, and twice that from all of an account's SDK keys. 0 is no limit."`
	RateLimitDevice     int           `env:"RATE_LIMIT_DEVICE" default:"60" help:"Calls a minute that a node takes from one device_id. 0 is no limit."`
	RateLimitIP         int           `name:"rate-limit-ip" env:"RATE_LIMIT_IP" default:"600" help:"Calls a minute that name no device, from one address. With a public key it may make ten times as many in all. 0 is no limit."`
	RateLimitMB         int           `name:"rate-limit-mb" env:"RATE_LIMIT_MB" default:"256" help:"MiB of bodies a minute that a node takes from one key. An address has an eighth of it, a device a 64th, and the long taps of an address a 64th. 0 is no limit."`
	SDKLinksPerDay      int           `name:"sdk-links-per-day" env:"SDK_LINKS_PER_DAY" default:"10000" help:"Short links that one key may create through Branch's SDKs in a UTC day. One address may create a tenth of them at each node, or at least 20. 0 is no limit."`
	MinSDKVersion       []SDKMinimum  `name:"min-sdk-version" env:"MIN_SDK_VERSION" help:"Older SDKs are refused: name/version, or a bare version for all other names."`
	SDKAuthCacheSeconds int           `name:"sdk-auth-cache-seconds" env:"SDK_AUTH_CACHE_SECONDS" default:"60" help:"How long a key is kept in memory. A change ends that at once. 0 is off."`
	APIBodyTimeout      time.Duration `name:"api-body-timeout" env:"API_BODY_TIMEOUT" default:"60s" help:"How long a request's body may take to arrive."`
}

func (a *API) complete(*Settings) error {
	return errors.Join(
		demand(a.RateLimitAccount >= 0, "RATE_LIMIT_ACCOUNT must not be negative"),
		demand(a.RateLimitDevice >= 0, "RATE_LIMIT_DEVICE must not be negative"),
		demand(a.SDKLinksPerDay >= 0, "SDK_LINKS_PER_DAY must not be negative"),
		demand(a.RateLimitIP >= 0, "RATE_LIMIT_IP must not be negative"),
		demand(a.RateLimitMB >= 0 && a.RateLimitMB <= 1<<20, "RATE_LIMIT_MB must be from 0 to 1048576"),
		demand(a.SDKAuthCacheSeconds >= 0 && a.SDKAuthCacheSeconds <= 86400,
			"SDK_AUTH_CACHE_SECONDS must be from 0 to 86400"),
		demand(a.APIBodyTimeout > 0, "API_BODY_TIMEOUT must be a positive duration, such as 60s"),
	)
}

// TooOld returns the minimum that an SDK falls short of. A version that does
// not start with a number falls short of none.
func (a *API) TooOld(name, version string) (minimum string, tooOld bool) {
	for _, m := range a.MinSDKVersion {
		if strings.EqualFold(m.Name, name) || m.Name == "" && minimum == "" {
			minimum = m.Version
		}
	}
	if minimum == "" {
		return "", false
	}
	sent, ok := release(version)
	least, _ := release(minimum)
	return minimum, ok && slices.Compare(sent[:], least[:]) < 0
}

// SDKMinimum is the oldest version of an SDK that is served. With no name it
// covers the SDKs that no other names.
type SDKMinimum struct{ Name, Version string }

var (
	minimumShape = regexp.MustCompile(`^(?:([^/\s]+)/)?(\d{1,9}(?:\.\d{1,9}){0,2})$`)
	releaseShape = regexp.MustCompile(`^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?`)
)

// UnmarshalText implements encoding.TextUnmarshaler.
func (m *SDKMinimum) UnmarshalText(text []byte) error {
	parts := minimumShape.FindStringSubmatch(strings.TrimSpace(string(text)))
	if parts == nil {
		return errors.New("expected versions such as flutter_dectog/1.2.0,1.0.0")
	}
	m.Name, m.Version = parts[1], parts[2]
	return nil
}

// release reads a version's three numbers, ignoring what follows them.
func release(version string) (numbers [3]int, ok bool) {
	parts := releaseShape.FindStringSubmatch(version)
	if parts == nil {
		return numbers, false
	}
	for i, part := range parts[1:] {
		numbers[i], _ = strconv.Atoi(part) // an absent one is 0
	}
	return numbers, true
}
