package privacy_test

import (
	"strings"
	"testing"

	"tapline/testenv"
)

func TestAnErasedReferrerIsInNoAnswerFileOrWebhook(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	for _, known := range []bool{false, true} {
		t.Run(map[bool]string{false: "never identified", true: "identified"}[known], func(t *testing.T) {
			s := newStage(t)
			if known {
				s.identify("her-phone", "alice")
			}
			attribution := "attribution?install_id=" + s.signUp("203.0.113.1",
				s.tap("203.0.113.1", "invite?dec_referrer=alice"), "bobs-phone", "bob")
			waiting := s.tap("203.0.113.2", "invite?dec_referrer=alice")
			s.Settle()
			shown := func() map[string]string {
				_, file := s.export("data=clicks")
				return map[string]string{
					"attribution": s.Owner.Get(attribution).Want(ok).Body, "the Clicks CSV": s.Owner.Get(file).Want(ok).Body,
					"webhooks": strings.Join(s.payloads(), "\n"),
				}
			}
			for where, text := range shown() {
				if !has(text, "alice") {
					t.Errorf("she is not in %s even before the erasure", where)
				}
			}
			s.Owner.Delete("customers/alice").Want(ok).Has("erased", true)
			s.payloads()

			s.signUp("203.0.113.2", waiting, "cyds-phone", "cyd")
			s.signUp("203.0.113.3", s.tap("203.0.113.3", "invite?dec_referrer=alice"), "dees-phone", "dee")
			after := shown()
			for where, text := range after {
				if has(text, "alice") {
					t.Errorf("she is still in %s: %s", where, text)
				}
			}
			if !has(after["webhooks"], "cyds-phone") {
				t.Errorf("the webhooks were %s", after["webhooks"])
			}
			s.want(0, `referrals`)
			s.wantGone("alice")
		})
	}
}
