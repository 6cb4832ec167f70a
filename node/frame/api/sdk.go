package api

import (
	"cmp"
	"net/http"
	"regexp"

	"tapline/node/decisions/spelling"
	"tapline/node/frame/refusal"
	"tapline/storage"
)

// SDKHeader names the calling library, as name/version. DecTog's and AdTo's SDKs have their own: spelling.SDK.
const SDKHeader = "X-Tapline-Sdk"

// SDKIdentity is the library that made a call, if it said.
type SDKIdentity struct{ Name, Version storage.Text }

var (
	sdkHeader    = regexp.MustCompile(`^([\w.@-]{1,64})/([\w.+-]{1,32})$`)
	sdkUserAgent = regexp.MustCompile(`\b(DectogSDK|AdtoSDK)/([\w.+-]{1,32})`)
)

func identify(header http.Header) SDKIdentity {
	parts := sdkHeader.FindStringSubmatch(cmp.Or(header.Get(SDKHeader), spelling.SDK.Read(header.Get)))
	if parts == nil {
		parts = sdkUserAgent.FindStringSubmatch(header.Get("User-Agent"))
	}
	if parts == nil {
		return SDKIdentity{}
	}
	return SDKIdentity{storage.Text(parts[1]), storage.Text(parts[2])}
}

func (a *API) checkVersion(sdk SDKIdentity) error {
	minimum, tooOld := a.settings.TooOld(string(sdk.Name), string(sdk.Version))
	if !tooOld {
		return nil
	}
	refused := refusal.New(http.StatusBadRequest, "sdk_too_old", "This SDK is older than version "+minimum)
	refused.MinVersion = minimum
	return refused
}
