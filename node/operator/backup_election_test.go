package operator

import (
	"strings"
	"testing"
	"time"
)

func TestChoose(t *testing.T) {
	type survey struct {
		second  int
		members string // p is the primary; a ! marks one that is unfit
		want    string
	}
	for _, c := range []struct {
		name, holder string
		lone         bool
		surveys      []survey
	}{
		{"a lone node holds at once", "", true, []survey{{0, "p", "p"}, {999, "p", "p"}, {1000, "p!", "p"}, {2000, "p!", "p"}}},
		{"a founder waits for a replica", "", false, []survey{{0, "p", ""}, {1, "p b", "b"}}},
		{"but not for ever", "", false, []survey{{0, "p", ""}, {3, "p", "p"}}},
		{"a restart moves nothing", "b", false, []survey{{0, "p a b!", "b"}, {59, "p a b", "b"}, {61, "p a b!", "b"}}},
		{"a minute away does", "b", false, []survey{{0, "p a b!", "b"}, {60, "p a b!", "a"}, {500, "p a b", "a"}}},
		{"a removed member is away", "b", false, []survey{{0, "p a", "b"}, {60, "p a", "a"}}},
		{"the primary is the last choice", "b", false, []survey{{0, "p a! b!", "b"}, {60, "p a! b!", "p"}}},
		{"and is relieved after a minute", "p", false, []survey{{0, "p", "p"}, {100, "p a", "p"}, {159, "p a", "p"}, {160, "p a", "a"}}},
		{"replicas take turns", "b", false, []survey{{0, "p a b! c", "b"}, {60, "p a b! c", "c"}}},
	} {
		var e election
		holder := c.holder
		for _, s := range c.surveys {
			var members []candidate
			for _, text := range strings.Fields(s.members) {
				id, unfit := strings.CutSuffix(text, "!")
				members = append(members, candidate{id: id, primary: id == "p", fit: !unfit})
			}
			if holder = e.choose(time.Unix(int64(s.second), 0), holder, members, time.Minute, !c.lone); holder != s.want {
				t.Errorf("%s: at %d s the holder is %q, want %q", c.name, s.second, holder, s.want)
			}
		}
	}
}
