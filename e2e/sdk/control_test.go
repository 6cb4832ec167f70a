package sdk

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"

	"tapline/e2e/harness"
)

// control starts and kills nodes for one file of tests. Its client is sdk/test/cluster.js.
type control struct {
	t        *testing.T
	url      string
	work     chan func()
	clusters []*harness.Cluster
}

type order struct {
	Action   string
	Cluster  int
	Size     int
	Settings []string
	Args     []string
}

func newControl(t *testing.T) *control {
	c := &control{t: t, work: make(chan func())}
	server := httptest.NewServer(c)
	t.Cleanup(server.Close)
	c.url = server.URL
	return c
}

// serveDuring carries orders out on the test's goroutine, as the harness requires.
func (c *control) serveDuring(run func()) {
	done := make(chan struct{})
	go func() { run(); close(done) }()
	for {
		select {
		case job := <-c.work:
			job()
		case <-done:
			return
		}
	}
}

func (c *control) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var asked order
	if err := json.NewDecoder(r.Body).Decode(&asked); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	answers := make(chan any, 1)
	select {
	case c.work <- func() { defer close(answers); answers <- c.obey(asked) }:
		_ = json.NewEncoder(w).Encode(<-answers) // the test may have ended
	case <-r.Context().Done():
	}
}

func (c *control) obey(asked order) any {
	if asked.Action == "start" {
		return c.start(asked)
	}
	cluster := c.clusters[asked.Cluster]
	switch asked.Action {
	case "primary":
		return cluster.Primary().URL
	case "kill-primary":
		primary := cluster.Primary()
		primary.Kill()
		return primary.URL
	case "restart":
		for _, n := range cluster.Nodes {
			if !n.Running() {
				n.Start()
			}
		}
		cluster.Settle()
	case "settle":
		cluster.Settle()
	case "run":
		return harness.Run[json.RawMessage](cluster.Primary(), asked.Args...)
	default:
		c.t.Fatalf("no such action: %s", asked.Action)
	}
	return nil
}

func (c *control) start(asked order) any {
	cluster := harness.Start(c.t, asked.Size, asked.Settings...)
	c.clusters = append(c.clusters, cluster)
	var urls []string
	for _, n := range cluster.Nodes {
		urls = append(urls, n.URL)
	}
	return map[string]any{"id": len(c.clusters) - 1, "urls": urls}
}
