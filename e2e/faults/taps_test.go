package faults

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"tapline/e2e/harness"
)

// tapper taps at one node.
type tapper struct {
	t    *testing.T
	node *harness.Node
	// outages rises when the node goes down and when it is back, so it is even
	// while the node must answer.
	outages atomic.Int64

	mu         sync.Mutex
	volume     *volume
	lost       []*volume
	unanswered int
}

// volume is the taps that were answered from one data directory.
type volume struct {
	answered    []string
	undelivered int64 // records in its outbox when it was destroyed
}

func (p *tapper) expectAnswers(expected bool) {
	if (p.outages.Load()%2 == 0) != expected {
		p.outages.Add(1)
	}
}

func (p *tapper) loseVolume(undelivered int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.volume.undelivered = undelivered
	p.lost, p.volume = append(p.lost, p.volume), &volume{}
}

func (p *tapper) tap() {
	p.mu.Lock()
	defer p.mu.Unlock()
	before := p.outages.Load()
	response, err := p.node.Phone().Try(context.Background(), http.MethodGet, harness.LinkPath, nil)
	if err == nil && response.Status == http.StatusFound {
		p.volume.answered = append(p.volume.answered, response.ClickID())
		return
	}
	p.unanswered++
	if before%2 == 0 && p.outages.Load() == before {
		p.t.Errorf("%s was up, and answered a tap with %d %v", p.node.Name, response.Status, err)
	}
}

// checkTaps wants each answered tap stored and counted once, but for those that a
// destroyed volume had yet to deliver.
func (c *clients) checkTaps() {
	stored := map[string]bool{}
	for _, click := range rows[struct{ ID string }](c, `SELECT id FROM clicks WHERE link_slug = 'pears'`) {
		stored[click.ID] = true
	}
	c.cluster.WantCount(int64(len(stored)), `SELECT count(*) FROM clicks WHERE link_slug = 'pears'`)
	c.cluster.WantCount(int64(len(stored)), `SELECT click_count FROM links WHERE slug = 'pears'`)
	var answered, unanswered, lost int
	for _, p := range c.tappers {
		unanswered += p.unanswered
		for _, v := range append(p.lost, p.volume) {
			missing := 0
			for _, id := range v.answered {
				if !stored[id] {
					missing++
				}
			}
			if int64(missing) > v.undelivered {
				c.t.Errorf("%d taps that %s answered are missing, and its lost outbox held %d", missing, p.node.Name, v.undelivered)
			}
			answered, lost = answered+len(v.answered), lost+missing
		}
	}
	if extra := len(stored) - (answered - lost); answered == 0 || extra > unanswered {
		c.t.Errorf("%d clicks are stored, with %d taps answered and %d unanswered", len(stored), answered, unanswered)
	}
	c.t.Logf("taps: %d answered, %d of them lost with a volume", answered, lost)
}
