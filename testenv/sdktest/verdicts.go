package sdktest

import (
	"fmt"

	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

// Stored checks an SQL expression on a verdict's row.
func (w *World) Stored(verdict apitest.Response, expression string, want any) {
	w.T.Helper()
	got := nodetest.Rows[string](w.Node, `SELECT coalesce(CAST((`+expression+`) AS TEXT), 'null') FROM app_installs WHERE id = ?`, verdict.Field("install_id"))
	if got[0] != fmt.Sprint(want) {
		w.T.Errorf("%s is %s, want %v", expression, got[0], want)
	}
}

// WantClicks checks the account's rows of clicks, and the counts on its links.
func (w *World) WantClicks(want int64) {
	w.T.Helper()
	rows, counted := w.Count(`SELECT count(*) FROM clicks WHERE user_id = ?`, w.ID),
		w.Count(`SELECT sum(click_count) FROM links WHERE user_id = ?`, w.ID)
	if rows != want || counted != want {
		w.T.Errorf("%d clicks stored and %d counted, want %d", rows, counted, want)
	}
}

// Credited checks that a verdict and its row credit a tap.
func (w *World) Credited(verdict apitest.Response, tap clicks.Tap, source, confidence string) apitest.Response {
	w.T.Helper()
	w.Stored(verdict, "matched_click_id", tap.ID)
	return verdict.Has("matched", true).Has("type", "non-organic").Has("slug", tap.LinkSlug).Has("clicked_at", tap.ClickedAt).
		Has("match_source", source).Has("match_confidence", confidence).Has("routing.slug", tap.LinkSlug).
		Has("routing.confidence", confidence)
}

// Organic checks that a verdict credits no tap, and why.
func (w *World) Organic(verdict apitest.Response, confidence string, reason installs.Reason) apitest.Response {
	w.T.Helper()
	w.Stored(verdict, "match_details ->> 'reason'", reason)
	return verdict.Has("matched", false).Has("type", "organic").Has("match_source", "null").
		Has("match_confidence", confidence).Has("routing", "null")
}

// Routed checks that a verdict opens a tap's link without crediting it.
func (w *World) Routed(verdict apitest.Response, tap clicks.Tap) apitest.Response {
	w.T.Helper()
	w.Stored(verdict, "matched_click_id", "null")
	w.Stored(verdict, "routing_click_id", tap.ID)
	return verdict.Has("matched", false).Has("match_confidence", "medium").Has("routing.slug", tap.LinkSlug).
		Has("routing.confidence", "medium")
}
