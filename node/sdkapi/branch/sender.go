package branch

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"tapline/node/frame/api"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
)

const (
	liveKeyPrefix = "key_live_"
	testKeyPrefix = "key_test_"
	// Android's preferences hold this for what was never set, and it sometimes sends it.
	noValue = "bnc_no_value"
)

var (
	keyShape = regexp.MustCompile(`^key_(?:live|test)_([0-9a-f]{32})$`)
	sdkShape = regexp.MustCompile(`^([a-z_-]{1,24})([\w.+-]{0,32})$`)

	errKeyShape = refusal.New(http.StatusUnauthorized, "invalid_api_key",
		"branch_key must be "+liveKeyPrefix+" and the 32 hex digits of a Tapline SDK key")
	errLiveKeyInTests = refusal.New(http.StatusUnauthorized, "invalid_api_key",
		testKeyPrefix+" takes the digits of the test environment's SDK key, so that tests stay out of live figures")
)

// readVersions are the releases whose source the protocol was checked against, without their patch numbers.
var readVersions = map[storage.Text][]string{
	"branch-android": {"5.19", "5.20", "5.21"},
	"branch-ios":     {"3.13", "3.14"},
}

// sender is what any call says of who made it.
type sender struct {
	header
	device
}

type header struct {
	Key              string       `json:"branch_key"`
	RequestID        string       `json:"branch_sdk_request_unique_id" cut:"64"` // the same in each retry
	RequestedAt      int64        `json:"branch_sdk_request_timestamp" range:"0,4102444800000"`
	RetryNumber      int64        `json:"retryNumber" range:"0,999"`
	TrackingDisabled storage.JSON `json:"tracking_disabled"` // true on Android, and 1 on iOS
}

// device is at the top of a v1 body, and in the user_data of an event or a last touch.
type device struct {
	Library        string `json:"sdk"` // with its version, but in user_data
	LibraryVersion string `json:"sdk_version"`
	Level          string `json:"cpp_level"`

	OS             string `json:"os" cut:"32"`
	HardwareID     string `json:"hardware_id" cut:"128" identifier:""`
	HardwareIDType string `json:"hardware_id_type"`
	AndroidID      string `json:"android_id" cut:"128" identifier:""`
	VendorID       string `json:"ios_vendor_id" cut:"128" identifier:""`
	IDFV           string `json:"idfv" cut:"128" identifier:""`
	AnonID         string `json:"anon_id" cut:"128" identifier:""`
	DeviceToken    string `json:"randomized_device_token" cut:"200"`
	BundleToken    string `json:"randomized_bundle_token" cut:"200"`
}

// readBody reads a body, and who sent it.
func readBody(body []byte) (api.Envelope, sender, error) {
	object, err := fields.Parse(escapeControls(body))
	if err != nil {
		return api.Envelope{}, sender{}, err
	}
	from := sender{fields.Lenient[header](object), fields.Lenient[device](userData(object))}
	key := keyShape.FindStringSubmatch(from.Key)
	if key == nil {
		return api.Envelope{}, from, errKeyShape
	}
	return api.Envelope{
		Fields: object, Keys: []string{"dtg_pub_" + key[1], "adto_pub_" + key[1]},
		DeviceID: from.deviceID(), SDK: from.identity(),
	}, from, nil
}

// userData is the part of a body that describes the device.
func userData(body fields.Object) fields.Object {
	if nested, err := fields.Parse(body["user_data"]); err == nil && len(nested) > 0 {
		return nested
	}
	return body
}

// escapeControls mends iOS's JSON, whose strings hold all but five control characters as they are.
func escapeControls(body []byte) []byte {
	isRare := func(c byte) bool { return c < ' ' && c != '\n' && c != '\r' && c != '\t' }
	if !slices.ContainsFunc(body, isRare) {
		return body
	}
	var mended bytes.Buffer
	for _, c := range body {
		if isRare(c) {
			fmt.Fprintf(&mended, `\u%04x`, c)
		} else {
			mended.WriteByte(c)
		}
	}
	return mended.Bytes()
}

// identity turns android5.21.2 into branch-android and 5.21.2.
func (d device) identity() api.SDKIdentity {
	parts := sdkShape.FindStringSubmatch(d.Library + d.LibraryVersion)
	if parts == nil {
		return api.SDKIdentity{Name: "branch"}
	}
	return api.SDKIdentity{Name: storage.Text("branch-" + parts[1]), Version: storage.Text(parts[2])}
}

// wasRead reports whether the protocol was checked against an SDK's version.
func wasRead(sdk api.SDKIdentity) bool {
	return slices.ContainsFunc(readVersions[sdk.Name], func(release string) bool {
		return strings.HasPrefix(string(sdk.Version)+".", release+".")
	})
}

// deviceID is never an advertising id.
func (d device) deviceID() string {
	hardwareID := d.HardwareID
	if d.HardwareIDType == "idfa" || hardwareID == noValue {
		hardwareID = ""
	}
	return cmp.Or(d.VendorID, d.IDFV, d.AndroidID, hardwareID)
}

// untracked reports whether the person has refused all tracking.
func (s sender) untracked() bool { return isSet(s.TrackingDisabled) || s.Level == "NONE" }

func isSet(flag storage.JSON) bool { return flag == "true" || flag == "1" }
