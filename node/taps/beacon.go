package taps

import (
	"encoding/json"
	"math"
	"net/http"
	"slices"
	"strconv"

	"tapline/node/frame/refusal"
	"tapline/node/frame/visitor"
	"tapline/node/frame/web"
	"tapline/node/frame/web/ratelimit"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/clicks"
)

const maxBeaconBytes = 4096

var (
	connections = []string{
		"slow-2g", "2g", "3g", "4g", "5g", "bluetooth", "cellular", "ethernet", "wifi", "wimax", "other",
	}
)

// report is a beacon as it is sent. A value of the wrong type is dropped alone.
type report struct {
	ClickID      string `json:"c"`
	Button       any    `json:"a"`
	Width        any    `json:"w"`
	Height       any    `json:"h"`
	PixelRatio   any    `json:"dpr"`
	TouchPoints  any    `json:"t"`
	Connection   any    `json:"e"`
	TextSize     any    `json:"fs"`
	ColorScheme  any    `json:"cs"`
	HighContrast any    `json:"hc"`
	ReduceMotion any    `json:"rm"`
	UTCOffset    any    `json:"tz"`
}

// collect says nothing of the click, which may not have reached this node.
func (s *Surface) collect(w http.ResponseWriter, r *web.Request) error {
	r.Quiet = true
	now, address := s.replica.Clock(), s.visitors.Network(r.Request).IPHash
	if !s.beacons.Allow(string(s.visitors.Hash(s.visitors.Address(r.Request))), now) {
		w.Header().Set("Retry-After", strconv.Itoa(ratelimit.SecondsLeft(now)))
		w.WriteHeader(http.StatusTooManyRequests)
		return nil
	}
	body, err := web.ReadBody(w, r, maxBeaconBytes)
	if err != nil {
		return err
	}
	var sent report
	if json.Unmarshal(body, &sent) != nil || !visitor.LooksLikeClickID(sent.ClickID) {
		return refusal.Invalid("The body must be a JSON object with a click id in c").About("c")
	}
	beacon := clicks.Beacon{ClickID: sent.ClickID, ReceivedAt: storage.At(now), IPHash: address}
	if sent.Button == nil {
		beacon.Profile = sent.profile()
	} else if beacon.CTA = oneOf(sent.Button, clicks.Buttons); beacon.CTA == "" {
		return refusal.InvalidField("a", "must be cta_ios, cta_android, cta_open or cta_web")
	}
	if err := ingest.Beacons.Append(s.outbox, &beacon); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func (r *report) profile() clicks.Profile {
	return clicks.Profile{
		ScreenWidth:    whole(r.Width, 1, 20_000),
		ScreenHeight:   whole(r.Height, 1, 20_000),
		PixelRatio:     between(r.PixelRatio, 0.25, 10),
		MaxTouchPoints: whole(r.TouchPoints, 0, 256),
		ConnectionType: oneOf(r.Connection, connections),
		TextSize:       whole(r.TextSize, 1, 200),
		DarkMode:       either(r.ColorScheme, "dark", "light"),
		HighContrast:   either(r.HighContrast, 1.0, 0.0),
		ReduceMotion:   either(r.ReduceMotion, 1.0, 0.0),
		UTCOffsetMin:   whole(r.UTCOffset, -12*60, 14*60),
	}
}

func between(value any, least, most float64) *float64 {
	if number, ok := value.(float64); ok && least <= number && number <= most {
		return &number
	}
	return nil
}

func whole(value any, least, most float64) *int64 {
	if number := between(value, least, most); number != nil {
		return new(int64(math.Round(*number)))
	}
	return nil
}

func either[T comparable](value any, yes, no T) *bool {
	if sent, ok := value.(T); ok && (sent == yes || sent == no) {
		return new(sent == yes)
	}
	return nil
}

func oneOf(value any, known []string) storage.Text {
	if text, _ := value.(string); slices.Contains(known, text) {
		return storage.Text(text)
	}
	return ""
}
