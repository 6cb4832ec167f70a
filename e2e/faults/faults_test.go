// Package faults kills, pauses, partitions and wipes the nodes of a busy cluster
// in a seeded order, and then checks what the cluster promised.
//
//	go test ./e2e/faults -v -timeout 1h -faults 100 -seed 7
//
// The seed fixes the faults. How they meet the requests is up to the machine.
package faults

import (
	"flag"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"testing"
	"time"

	"tapline/cluster/outbox"
	"tapline/e2e/harness"
	"tapline/testenv/apitest"
)

var (
	faultCount = flag.Int("faults", 4, "faults for each size of cluster")
	seed       = flag.Uint64("seed", 1, "chooses the faults")
)

func TestMain(m *testing.M) { harness.Main(m) }

func TestThePromisesHoldThroughFaults(t *testing.T) {
	for _, nodes := range []int{3, 5} {
		t.Run(fmt.Sprint(nodes, " nodes"), func(t *testing.T) {
			t.Parallel()
			voters := 3
			if *seed%2 == 0 {
				voters = nodes
			}
			// A short log makes a node that was away take a copy.
			c := harness.Start(t, nodes, fmt.Sprint("VOTERS=", voters), "RAFT_LOG_ENTRIES=100", "HOURLY_CRON=*/2 * * * * *")
			s := &storm{t: t, Cluster: c, random: rand.New(rand.NewPCG(*seed, uint64(nodes))), clients: startClients(t, c)}
			s.rage(*faultCount)
			s.clients.stop()
			c.Verify()
			s.clients.check()
			checkRuns(t, c)
		})
	}
}

type storm struct {
	*harness.Cluster
	t       *testing.T
	random  *rand.Rand
	clients *clients
}

// A fault strikes a node, and returns what undoes it.
type fault struct {
	name   string
	strike func(*harness.Node) (undo func())
}

// rage deals the kinds like cards, so that a short run has each. Two can overlap
// and take the majority away, but one volume at most is lost at a time.
func (s *storm) rage(faults int) {
	var deck []fault
	for struck := 0; struck < faults; {
		if len(deck) == 0 {
			deck = []fault{{"kill", s.kill}, {"pause", s.pause}, {"partition", s.partition}, {"wipe", s.wipe}}
			s.random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		}
		hand := deck[:min(len(deck), faults-struck, 1+s.random.IntN(2))]
		deck = deck[len(hand):]
		var undos []func()
		for i, victim := range s.victims()[:len(hand)] {
			struck++
			s.t.Logf("%s fault %d: %s %s", time.Now().Format(time.TimeOnly), struck, hand[i].name, victim.Name)
			undos = append(undos, hand[i].strike(victim))
			time.Sleep(time.Duration(s.random.Int64N(int64(3 * time.Second))))
		}
		s.random.Shuffle(len(undos), func(i, j int) { undos[i], undos[j] = undos[j], undos[i] })
		for _, undo := range undos {
			undo()
		}
		s.awaitWholeCluster()
		s.clients.awaitProgress()
	}
}

// victims puts the primary first half of the time.
func (s *storm) victims() []*harness.Node {
	primary := s.Primary()
	nodes := append([]*harness.Node{primary}, s.Others(primary)...)
	rest := nodes[s.random.IntN(2):]
	s.random.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
	return nodes
}

func (s *storm) awaitWholeCluster() {
	for _, n := range s.Nodes {
		n.AwaitCaughtUp()
		s.clients.at(n).expectAnswers(true)
	}
	apitest.Eventually(s.t, "the members to be the nodes", s.HasAllMembers)
}

func (s *storm) kill(n *harness.Node) func() {
	s.clients.at(n).expectAnswers(false)
	n.Kill()
	return func() {
		n.Start()
		s.clients.at(n).expectAnswers(true) // before it has found a primary
	}
}

func (s *storm) pause(n *harness.Node) func() {
	s.clients.at(n).expectAnswers(false)
	n.Pause()
	return n.Resume
}

func (s *storm) partition(n *harness.Node) func() {
	side := []*harness.Node{n}
	if others := s.Others(n); s.random.IntN(2) == 0 {
		side = append(side, others[s.random.IntN(len(others))])
	}
	s.Partition(side...)
	return s.Heal
}

func (s *storm) wipe(n *harness.Node) func() {
	s.kill(n)
	box, err := outbox.Open(n.Dir, 1<<30, slog.New(slog.DiscardHandler))
	if err != nil {
		s.t.Fatal(err)
	}
	s.clients.at(n).loseVolume(box.Stats().Records)
	if err := box.Close(); err != nil {
		s.t.Fatal(err)
	}
	n.Wipe()
	return n.Start
}

// checkRuns wants each scheduled run finished, and no slot run twice.
func checkRuns(t *testing.T, c *harness.Cluster) {
	n := c.Nodes[0]
	last := n.Count(`SELECT coalesce(max(seq), 0) FROM job_runs`)
	if last == 0 {
		t.Error("no job ran")
	}
	apitest.Eventually(t, "every run to finish", func() bool {
		return n.Count(fmt.Sprint(`SELECT count(*) FROM job_runs WHERE status = 'running' AND seq <= `, last)) == 0
	})
	c.WantCount(0, `SELECT count(*) FROM job_runs WHERE status = 'failed'`)
	c.WantCount(0, `SELECT count(*) - count(DISTINCT slot) FROM job_runs`)
}
