package taps

import (
	"encoding/json"
	"reflect"
	"testing"
)

func FuzzABeaconKeepsOnlyPlausibleValues(f *testing.F) {
	f.Add([]byte(`{"c":"abcdefgh","w":390,"h":844.5,"dpr":3,"t":5,"e":"4g","fs":17,"cs":"dark","hc":0,"rm":1,"tz":-330}`))
	f.Add([]byte(`{"w":1e300,"h":"9","dpr":-0,"t":[],"e":{},"cs":["dark"],"hc":true,"tz":840.4}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		var sent report
		if json.Unmarshal(body, &sent) != nil {
			return
		}
		p := sent.profile()
		outside := func(n *int64, least, most int64) bool { return n != nil && (*n < least || *n > most) }
		if outside(p.ScreenWidth, 1, 20_000) || outside(p.ScreenHeight, 1, 20_000) || outside(p.MaxTouchPoints, 0, 256) ||
			outside(p.TextSize, 1, 200) || outside(p.UTCOffsetMin, -720, 840) || len(p.ConnectionType) > len("bluetooth") ||
			p.PixelRatio != nil && *p.PixelRatio <= 0 {
			t.Errorf("it kept %+v", p)
		}
		var alone report
		alone.Width = sent.Width
		if !reflect.DeepEqual(alone.profile().ScreenWidth, p.ScreenWidth) {
			t.Error("another value changed the width")
		}
	})
}
