package clock

import (
	"slices"
	"testing"
	"time"
)

const hour = time.Hour

// node is "a", whose clock a test sets.
type node struct {
	*Clock
	offset  time.Duration
	cluster Cluster
}

func newNode(offset time.Duration, members ...string) *node {
	n := &node{offset: offset, cluster: Cluster{Self: "a", Size: len(members), Voters: members}}
	n.Clock = New(func() time.Time { return time.Now().Add(n.offset).Round(0) })
	return n
}

func (n *node) hear(peer string, offset time.Duration) {
	n.Ask()(peer, Report{System: time.Now().Add(offset).UnixMicro()})
}

func (n *node) want(t *testing.T, known bool, offset time.Duration, off ...string) {
	t.Helper()
	verdict := n.Judge(n.cluster)
	if got := time.Until(n.Now()).Round(2 * time.Second); verdict.Known != known || got != offset || !slices.Equal(verdict.Off, off) {
		t.Errorf("the time is %s off, with %+v; want %s, known %t and %q off", got, verdict, offset, known, off)
	}
}

func TestALoneNodeFollowsItsClockAndANewcomerDoesNotOverruleIt(t *testing.T) {
	n := newNode(0, "a")
	n.want(t, true, 0)
	n.offset = hour
	n.want(t, true, hour)
	n.hear("b", 0)
	n.want(t, true, hour, "b")
	n.hear("c", 0)
	n.want(t, true, 0, "a")
}

func TestNothingIsKnownUntilAQuorumIsHeardAfterAStartOrAJump(t *testing.T) {
	n := newNode(0, "a", "b", "c")
	n.want(t, false, 0)
	n.hear("b", 0)
	n.want(t, true, 0)

	answered := n.Ask()
	n.offset = hour
	answered("b", Report{System: time.Now().UnixMicro()})
	n.want(t, false, 0, "a")
	if n.Judge(n.cluster).IsOutvoted("a") {
		t.Error("a node that hears nobody stops serving")
	}
	n.hear("b", hour) // so the machine slept, or all were set right
	n.want(t, true, hour)
}

func TestASmallDifferenceIsCorrectedAndOutlastsTheLossOfANode(t *testing.T) {
	n := newNode(6*time.Second, "a", "b", "c")
	n.hear("b", 0)
	n.hear("c", 0)
	n.want(t, true, 0)
	n.Keep(func(peer string) bool { return peer == "b" })
	n.want(t, true, 0)
}

func TestAMinorityOfTheMembersDoesNotMoveTheTime(t *testing.T) {
	n := newNode(0, "a", "b", "c", "d", "e")
	n.hear("b", 0)
	n.hear("c", 0)
	n.want(t, true, 0)
	n.Keep(func(string) bool { return false })
	n.hear("d", hour)
	n.hear("e", hour)
	n.want(t, true, 0, "d", "e")
}

func TestAPeerThatReportsNoClockIsNeitherCountedNorBlamed(t *testing.T) {
	n := newNode(hour, "a", "b", "c")
	n.Ask()("b", Report{})
	n.Ask()("c", Report{})
	n.want(t, true, hour)
	n.hear("b", 0)
	n.want(t, false, hour, "a", "b")
	n.hear("c", 0)
	n.want(t, true, 0, "a")
}

func TestASlowAnswerIsNoEvidenceOfAWrongClock(t *testing.T) {
	n := newNode(0, "a", "b")
	answered, report := n.Ask(), Report{System: time.Now().UnixMicro()}
	time.Sleep(4 * slack) // the way back
	answered("b", report)
	if offset := n.Judge(n.cluster).Offsets["b"]; offset.Abs() > slack {
		t.Errorf("the round trip was taken for a difference of %s", offset)
	}
}
