package branch

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"tapline/node/decisions/branchlink"
	"tapline/node/decisions/branchsdk"
	"tapline/node/frame/api"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
)

// Android's preferences hold this for what was never set, and it sometimes sends it.
const noValue = `"bnc_no_value"`

var (
	sdkShape       = regexp.MustCompile(`^([a-z_-]{1,24})([\w.+-]{0,32})$`)
	requestIDShape = regexp.MustCompile(`^[\w-]{8,}$`)

	errKeyShape = refusal.New(http.StatusUnauthorized, "invalid_api_key",
		"branch_key must be "+branchsdk.LiveKeyPrefix+" and the 32 hex digits of a Tapline SDK key")
	errLiveKeyInTests = refusal.New(http.StatusUnauthorized, "invalid_api_key",
		branchsdk.TestKeyPrefix+" takes the digits of the test environment's SDK key, so that tests stay out of live figures")
)

// sender is what any call says of who made it.
type sender struct {
	header
	device
}

type header struct {
	BranchKey        string       `json:"branch_key"`
	RequestID        string       `json:"branch_sdk_request_unique_id"` // a UUID and its hour; the same in each retry
	RequestedAtMS    int64        `json:"branch_sdk_request_timestamp" range:"0,4102444800000"`
	RetryNumber      int64        `json:"retryNumber" range:"0,999"`
	TrackingDisabled storage.JSON `json:"tracking_disabled"` // true on Android, and 1 on iOS
}

// device is at the top of a v1 body, and in the user_data of an event or a last touch.
type device struct {
	Library        string `json:"sdk"` // with its version, but in user_data
	LibraryVersion string `json:"sdk_version"`
	Level          string `json:"cpp_level"`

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
	object, err := fields.Parse(branchlink.MendJSON(body))
	if err != nil {
		return api.Envelope{}, sender{}, err
	}
	from := sender{fields.Lenient[header](withoutUnset(object)), fields.Lenient[device](userData(object))}
	keys := branchsdk.SDKKeys(from.BranchKey)
	if keys == nil {
		return api.Envelope{}, from, errKeyShape
	}
	return api.Envelope{Fields: object, Keys: keys, DeviceID: from.deviceID(), SDK: from.sdk()}, from, nil
}

// userData is the part of a body that describes the device.
func userData(body fields.Object) fields.Object {
	if nested := objectAt(body, "user_data"); len(nested) > 0 {
		return withoutUnset(nested)
	}
	return body
}

// objectAt returns nil for anything but an object.
func objectAt(body fields.Object, key string) fields.Object {
	nested, _ := fields.Parse(body[key])
	return nested
}

func withoutUnset(object fields.Object) fields.Object {
	for key, value := range object {
		if string(value) == noValue {
			delete(object, key)
		}
	}
	return object
}

// sdk turns android5.21.2 into branch-android and 5.21.2.
func (d device) sdk() api.SDKIdentity {
	name := d.Library
	if !strings.ContainsAny(name, "0123456789") {
		name += d.LibraryVersion
	}
	parts := sdkShape.FindStringSubmatch(name)
	if parts == nil {
		return api.SDKIdentity{Name: branchsdk.Name}
	}
	return api.SDKIdentity{Name: storage.Text(branchsdk.Name + "-" + parts[1]), Version: storage.Text(parts[2])}
}

// deviceID is never an advertising id.
func (d device) deviceID() string {
	hardwareID := d.HardwareID
	if d.HardwareIDType == "idfa" {
		hardwareID = ""
	}
	return cmp.Or(d.VendorID, d.IDFV, d.AndroidID, hardwareID, d.AnonID)
}

// untracked reports whether the person has refused all tracking.
func (s sender) untracked() bool {
	return s.TrackingDisabled == "true" || s.TrackingDisabled == "1" || s.Level == "NONE"
}

// clientID is the request's UUID, by which the API knows a retry, or "".
func (h header) clientID() string {
	if id := storage.Cut(h.RequestID, len("00000000-0000-0000-0000-000000000000")); requestIDShape.MatchString(id) {
		return id
	}
	return ""
}

// requestedAt is by the device's clock, or zero.
func (h header) requestedAt() storage.Time { return storage.Time(h.RequestedAtMS) }

// derivedID is a client's id for what is the same whenever its parts are.
func derivedID(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		hash.Write([]byte(strconv.Quote(part)))
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
