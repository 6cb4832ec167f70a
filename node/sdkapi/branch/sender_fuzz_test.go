package branch

import (
	"encoding/json"
	"testing"

	"tapline/node/frame/api"
)

// FuzzBodies checks that whatever is read as a body translates into JSON.
func FuzzBodies(f *testing.F) {
	const key = `{"branch_key":"key_live_0123456789abcdef0123456789abcdef",`
	f.Add(key + `"os":"Android","os_version":35,"screen_dpi":420,"install_referrer_extras":"a=b","is_meta_ct":false}`)
	f.Add(key + `"name":"PURCHASE","event_data":{"revenue":1.0E7},"content_items":[null],"user_data":{"sdk":"ios"}}`)
	f.Add(key + "\"name\":\"a\x01\",\"custom_data\":{\"\":[]},\"latest_install_time\":-1}")
	f.Fuzz(func(t *testing.T, body string) {
		envelope, from, err := readBody([]byte(body))
		if err != nil {
			return
		}
		c := &call{&api.Call{Fields: envelope.Fields}, from}
		event, _ := readEvent(c) // nil for one with no name
		if _, err := json.Marshal([]object{readLaunch(c).report(c), event}); err != nil {
			t.Error(err)
		}
	})
}
