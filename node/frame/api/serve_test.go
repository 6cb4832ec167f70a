package api_test

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/api"
	"tapline/storage/audit"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

func TestMalformedCallsAreRefusedAndRecorded(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	n, acme := nodetest.Acme(t)
	sdk := acme.Owner.With("X-Dectog-Sdk", "flutter_dectog/1.0.0")
	bodies := []string{`{"slug":`, `[]`, `null`, `"a"`, `{"slug":"a"} x`}
	for _, body := range bodies {
		sdk.Put("links/private-slug", body).WantInvalid("Invalid JSON body")
	}
	acme.Owner.With("User-Agent", "DectogSDK/1.2.3 (ios)").Post("links", strings.Repeat(" ", api.MaxBodyBytes+1)).
		WantError(413, "payload_too_large")
	acme.Owner.Post("links", `{"slug":"a"}`+strings.Repeat(" ", api.MaxBodyBytes-12)).Want(201)
	acme.Owner.Post("links", `{"slug":"a"}`).Want(409)

	n.Settle()
	rows := nodetest.Rows[audit.RejectedCall](n, `SELECT * FROM rejected_requests ORDER BY seq`)
	if len(rows) != len(bodies)+1 {
		t.Fatalf("%d rows: %+v", len(rows), rows)
	}
	for got, want := range map[*audit.RejectedCall]string{
		&rows[0]: fmt.Sprintf("PUT /api/v1/links/:slug 400 invalid_request flutter_dectog 1.0.0 %x 8",
			sha256.Sum256([]byte(bodies[0]))),
		&rows[len(bodies)]: fmt.Sprintf("POST /api/v1/links 413 payload_too_large DectogSDK 1.2.3  %d", api.MaxBodyBytes+1),
	} {
		text := fmt.Sprintln(got.Method, got.Route, got.Status, got.Code, got.SDKName, got.SDKVersion, got.BodySHA256, *got.BodyBytes)
		if text != want+"\n" || got.AccountID != acme.ID {
			t.Errorf("recorded %s want %s", text, want)
		}
	}
}

func TestAFloodOfMalformedCallsIsRecordedInPart(t *testing.T) {
	n, acme := nodetest.Acme(t)
	for range 125 {
		acme.SDK.Post("temp-links", "{").Want(400)
	}
	if count := n.Count(`SELECT count(*) FROM rejected_requests`); count != 120 {
		t.Errorf("%d rows", count)
	}
}

func TestAStalledBodyIsCutOff(t *testing.T) {
	n, acme := nodetest.Acme(t, "API_BODY_TIMEOUT=200ms")
	for key, status := range map[string]int{acme.SDK.Key: 408, "unknown": 401} {
		conn, err := net.Dial("tcp", n.Addr)
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		fmt.Fprintf(conn, "POST /api/v1/temp-links HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: 100\r\n\r\n{", key)
		if err := conn.SetReadDeadline(time.Now().Add(time.Minute)); err != nil {
			t.Fatal(err)
		}
		response, err := http.ReadResponse(bufio.NewReader(conn), nil)
		if err != nil {
			t.Fatal(err)
		}
		if response.Body.Close(); response.StatusCode != status || !response.Close {
			t.Errorf("status %d, want %d; closed: %v", response.StatusCode, status, response.Close)
		}
	}
}

func TestRateLimits(t *testing.T) {
	n, acme := nodetest.Acme(t, "RATE_LIMIT_ACCOUNT=12", "RATE_LIMIT_DEVICE=2", "RATE_LIMIT_IP=1")
	from := func(address string) apitest.Client { return acme.SDK.With("X-Forwarded-For", address) }

	first := from("2001:db8::1").Get("sdk-config").Want(200)
	first.WantHeader("X-Ratelimit-Limit", "12")
	first.WantHeader("X-Ratelimit-Remaining", "11")
	refused := from("2001:db8::2").Get("sdk-config").WantError(429, "rate_limited")
	if wait, _ := strconv.Atoi(refused.Header.Get("Retry-After")); wait < 1 || wait > 60 {
		t.Errorf("Retry-After is %q", refused.Header.Get("Retry-After"))
	}
	from("2001:db8:1::1").Get("sdk-config").Want(200)

	device := strings.Repeat("d", 128)
	from("2001:db8::1").Get("sdk-config?device_id=" + device).Want(200)
	from("2001:db8::1").Post("temp-links", `{"device_id":"`+device+`1"}`).Want(201)
	from("192.0.2.1").Post("temp-links", `{"device_id":"`+device+`2"}`).Want(429)
	n.NewAccount("other").SDK.Get("sdk-config?device_id=" + device).Want(200)

	from("192.0.2.2").Get("sdk-config").WantHeader("X-Ratelimit-Remaining", "7") // the refused ones cost nothing

	for i := range 12 {
		acme.Owner.Get(fmt.Sprint("links?device_id=", i)).Want(200)
	}
	acme.Owner.Get("links?device_id=new").Want(429)
	acme.Owner.With("X-Dectog-Signature", "v1=0").Get("links").Want(401)
	n.Visitor().Get("resolve/acme/none").Want(404)

	n.NextMinute()
	from("2001:db8::2").Get("sdk-config").Want(200)
}

func TestAnUntrustedClientCannotChooseItsAddress(t *testing.T) {
	_, acme := nodetest.Acme(t, "RATE_LIMIT_IP=1")
	// The test's own hop is the trusted proxy; what stands left of its caller is hearsay.
	acme.SDK.With("X-Forwarded-For", "203.0.113.1, 192.0.2.1").Get("sdk-config").Want(200)
	acme.SDK.With("X-Forwarded-For", "203.0.113.9, 192.0.2.1").With("X-Real-IP", "203.0.113.9").
		With("CF-Connecting-IP", "203.0.113.9").With("Fly-Client-IP", "203.0.113.9").Get("sdk-config").Want(429)
}

func TestOldSDKsAreRefused(t *testing.T) {
	_, acme := nodetest.Acme(t, "MIN_SDK_VERSION=flutter_dectog/1.10.0, 2")
	for sdk, minimum := range map[string]string{
		"flutter_dectog/1.9.9": "1.10.0", "flutter_dectog/1.10.0": "", "flutter_dectog/1.10+7": "", "flutter_dectog/dev": "",
		"swift/1.99.0": "2", "swift/2.0.0": "", "": "", "nonsense": "",
	} {
		if r := acme.SDK.With("X-Dectog-Sdk", sdk).Get("sdk-config"); minimum == "" {
			r.Want(200)
		} else {
			r.WantError(400, "sdk_too_old").Has("error.min_version", minimum)
		}
	}
	old := acme.SDK.With("User-Agent", "DectogSDK/1.0.0 (android)")
	old.Get("sdk-config").WantError(400, "sdk_too_old")
	old.With("X-Dectog-Sdk", "flutter_dectog/1.10.0").Get("sdk-config").Want(200)
	old.Get("resolve/acme/none").Want(404)
}

func TestEachSDKHasItsOwnMinimum(t *testing.T) {
	_, acme := nodetest.Acme(t, "MIN_SDK_VERSION=flutter_dectog/5,flutter_adto/1.1,AdtoSDK/1.1,tapline-expo/0.2")
	for sent, status := range map[[2]string]int{
		{"X-Adto-Sdk", "flutter_adto/1.0.1"}: 400, {"X-Adto-Sdk", "flutter_adto/1.2.0"}: 200,
		{"X-Adto-Sdk", "react-native-adto/1.0.0"}: 200, {"User-Agent", "AdtoSDK/1.0.0 (ios)"}: 400,
		{"X-Tapline-Sdk", "tapline-expo/0.1.9"}: 400, {"X-Tapline-Sdk", "tapline-expo/0.2.0"}: 200,
	} {
		acme.SDK.With(sent[0], sent[1]).Get("sdk-config").Want(status)
	}
}

func TestEveryAnswerHasCORSAndARequestID(t *testing.T) {
	n, acme := nodetest.Acme(t)
	for _, r := range []apitest.Response{
		acme.Owner.Get("links").Want(200), n.Visitor().Get("links").Want(401), n.Visitor().Get("resolve/acme/none").Want(404),
		n.Visitor().Do("OPTIONS", "links/a", nil).Want(204), acme.Owner.Get("links/").WantError(404, "not_found"),
		acme.Owner.Do("PATCH", "links/a", nil).WantError(404, "not_found"),
	} {
		r.WantHeader("Access-Control-Allow-Origin", "*")
		r.WantHeader("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE, OPTIONS")
		r.WantHeader("Access-Control-Expose-Headers", "x-request-id")
		if r.Status >= 400 {
			r.Has("error.request_id", r.Header.Get("X-Request-Id"))
		}
	}
	n.Visitor().Do("OPTIONS", "/api/admin/settings", nil).Want(204).WantHeader("Access-Control-Allow-Origin", "")
	acme.Owner.With("X-Request-Id", "my-request:1").Get("links").WantHeader("X-Request-Id", "my-request:1")
}

func TestTheDocumentCatchesAWrongAnswer(t *testing.T) {
	n, acme := nodetest.Acme(t)
	document, err := apitest.LoadDocument([]byte(n.Visitor().Get(api.DocumentPath).Want(200).Body))
	if err != nil {
		t.Fatal(err)
	}
	good := acme.Owner.Post("links", `{"slug":"a"}`).Want(201)
	if err := apitest.Conforms(document, "POST", "/api/v1/links", good); err != nil {
		t.Fatal(err)
	}
	for _, damage := range [][2]string{
		{`"slug":"a"`, `"slug":null`}, {`"slug":"a",`, ``}, {`"click_count":0`, `"click_count":"0"`}, {`"metadata":null`, `"metadata":[]`},
		{`"updated_at":null`, `"updated_at":"today"`}, {`"slug":"a"`, `"slug":"a","seq":1`},
	} {
		bad := good
		if bad.Body = strings.Replace(good.Body, damage[0], damage[1], 1); apitest.Conforms(document, "POST", "/api/v1/links", bad) == nil {
			t.Errorf("%s passed in place of %s", damage[1], damage[0])
		}
	}
	if apitest.Conforms(document, "GET", "/api/v1/links/a", good) == nil || apitest.Conforms(document, "POST", "/api/v1/nothing", good) == nil {
		t.Error("an undocumented status or route passed")
	}
}
