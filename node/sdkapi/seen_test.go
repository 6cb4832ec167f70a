package sdkapi_test

import (
	"fmt"
	"testing"
	"time"

	"tapline/storage/sdkcalls"
	"tapline/testenv/nodetest"
	"tapline/testenv/sdktest"
)

func TestLikeCallsShareARowAndANoteEveryFewMinutes(t *testing.T) {
	n, acme := nodetest.Acme(t)
	app := acme.SDK.With("X-Tapline-Sdk", "tapline-expo/1.2.3")
	app.Get("sdk-config").Want(200)
	n.Advance(time.Minute)
	app.Get("sdk-config").Want(200)
	const row = `kind; sdk_name; sdk_version; (last_at - first_at) / 60000`
	n.WantRows(row, "sdk_calls", "any|tapline-expo|1.2.3|0")

	n.Advance(5 * time.Minute)
	app.Get("sdk-config").Want(200)
	n.WantRows(row, "sdk_calls", "any|tapline-expo|1.2.3|6")
}

func TestInventedVersionsFillOnlyTheirOwnKind(t *testing.T) {
	n, acme := nodetest.Acme(t)
	acme.SDK.Post("events", sdktest.Batch("pixel", "", sdktest.Identify("ann"))).Want(200)
	for minute := range 2 {
		n.NextMinute()
		for i := range 2 * sdkcalls.MaxPerKind {
			acme.SDK.With("X-Tapline-Sdk", fmt.Sprintf("made-up/%d.%d", minute, i)).Get("sdk-config").Want(200)
		}
	}
	n.WantRows("kind; count(*)", "sdk_calls GROUP BY kind ORDER BY kind", fmt.Sprint("any|", sdkcalls.MaxPerKind), "identify|1")
	n.WantCount(0, `SELECT count(*) FROM sdk_calls WHERE sdk_version = '1.20'`) // past the minute's notes
}

func TestAnUnknownRouteIsKeptWithoutItsIDs(t *testing.T) {
	n, acme := nodetest.Acme(t)
	for _, path := range []string{
		"profiles/ann/claim?email=ann@example.com", "profiles/bob/claim", "ann@example.com", "a/b/c/d/e/f/g",
	} {
		acme.SDK.Plain().With("Authorization", "Bearer "+acme.SDK.Key).Get("/api/v1/" + path).Want(404)
	}
	n.Visitor().Get("/api/v1/nobodys").Want(404)
	n.WantRows("kind; route", "sdk_calls ORDER BY seq", "unknown_route|GET /api/v1/profiles/…/claim",
		"unknown_route|GET /api/v1/…", "unknown_route|GET /api/v1/a/…/…/…")
}

func TestAnAppsRefusalsAreKeptAndAServersAreNot(t *testing.T) {
	n, acme := nodetest.Acme(t)
	acme.SDK.Post("device-ping", `{}`).Want(400)
	acme.SDK.Get("apps").Want(403)
	acme.SDK.Post("app-opens", `{"slug":"nothing"}`).Want(404) // a user's old link is nobody's mistake
	acme.SDK.Post("events", sdktest.Batch("pixel", "", `{"type":"conversion"}`, `{"type":"lead"}`)).Want(200)
	acme.Owner.Post("links", `{"slug":7}`).Want(400)
	n.WantRows("kind; route; code", "sdk_calls ORDER BY kind, route", "any||", "event||",
		"refused|GET /api/v1/apps|account_key_required", "refused|POST /api/v1/device-ping|invalid_request",
		"refused|POST /api/v1/events|invalid_event")
}
