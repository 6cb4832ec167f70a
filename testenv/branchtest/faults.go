package branchtest

import (
	"encoding/json"
	"net/http"
	"strings"

	"tapline/testenv/apitest"
)

// Faults returns what in an answer would crash, stall or mislead one of the SDKs.
func Faults(r Request, answer apitest.Response) (faults []string) {
	rule := func(holds bool, otherwise string) {
		if !holds {
			faults = append(faults, otherwise)
		}
	}
	if answer.Status == http.StatusOK && r.Path == "/v1/qr-code" {
		return nil
	}
	var body Object
	rule(json.Unmarshal([]byte(answer.Body), &body) == nil && body != nil, "the answer is no JSON object")
	if answer.Status != http.StatusOK {
		failure, _ := body["error"].(Object)
		rule(answer.Status >= http.StatusBadRequest, "Android takes only 200 for a success")
		rule(isText(failure["message"]), "iOS takes a failure with no error.message for a success")
		rule(failure["code"] == float64(answer.Status), "iOS reads the status from error.code, as a number")
		return faults
	}
	for key, value := range body {
		rule(value != nil, key+" is null, which iOS stores and Android reads as text")
	}
	switch r.Path {
	case "/v1/install", "/v1/open":
		checkSession(r, body, rule)
	case "/v1/url":
		rule(isText(body["url"]), "url is no text")
	case "/v1/cpid/latd":
		_, isObject := body["last_attributed_touch_data"].(Object)
		_, isNumber := body["attribution_window"].(float64)
		rule(isObject && isNumber, "iOS needs last_attributed_touch_data and attribution_window")
	}
	return faults
}

func checkSession(r Request, body Object, rule func(bool, string)) {
	for _, key := range []string{"session_id", "randomized_device_token", "randomized_bundle_token", "link", "data"} {
		rule(isText(body[key]), key+" is no text")
	}
	for _, key := range []string{"invoke_features", "invoke_register_app", "update_conversion_value"} {
		rule(body[key] == nil, key+" starts something in the SDK")
	}
	link, _ := body["link"].(string)
	rule(strings.HasSuffix(link, "?"), "both SDKs mishandle a link with no query")
	identity := r.Body["identity"]
	if identity == "bnc_no_value" {
		identity = nil
	}
	rule(body["identity"] == identity, "iOS replaces its user with identity")

	var params Object
	text, _ := body["data"].(string)
	rule(json.Unmarshal([]byte(text), &params) == nil, "data holds no JSON object")
	for _, key := range []string{"+clicked_branch_link", "+is_first_session"} {
		_, isBool := params[key].(bool)
		rule(isBool, key+" is no boolean")
	}
	for _, key := range []string{"validate_integration", "bnc_validate", "_branch_validate"} {
		rule(params[key] == nil, key+" starts a validator")
	}
	for key, value := range params {
		if key == "~referring_link" || key == "~id" || strings.HasSuffix(key, "deeplink_path") {
			rule(isText(value), key+" is no text")
		}
	}
}

func isText(value any) bool {
	text, _ := value.(string)
	return text != ""
}
