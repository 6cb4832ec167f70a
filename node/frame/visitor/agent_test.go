package visitor_test

import (
	"reflect"
	"strings"
	"testing"

	"tapline/node/decisions/useragent"
	"tapline/node/frame/visitor"
)

const reducedChrome = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) " +
	"Chrome/131.0.0.0 Mobile Safari/537.36"

func TestARememberedAgentIsAsAFreshOne(t *testing.T) {
	long := reducedChrome + strings.Repeat(" ", useragent.MaxRead) + "Googlebot"
	for _, text := range []string{"", reducedChrome, long, "curl/8.5.0", "Mozilla/5.0 Nutch"} {
		for range 2 {
			agent := visitor.Agent(text)
			if want := useragent.Parse(text); !reflect.DeepEqual(agent, want) {
				t.Errorf("%.40q is %+v, want %+v", text, agent, want)
			}
			agent.AddHints(`"SM-S918B"`, `"15.0.0"`) // which the next visitor must not inherit
		}
	}
}

func BenchmarkSeenAgentWithHints(b *testing.B) {
	for b.Loop() {
		agent := visitor.Agent(reducedChrome)
		agent.AddHints(`"Pixel 8"`, `"15.0.0"`)
	}
}
