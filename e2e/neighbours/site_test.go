package neighbours

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tapline/e2e/harness"
	"tapline/node/frame/auth"
	"tapline/testenv/apitest"
)

const (
	noisyID   = `(SELECT id FROM users WHERE username = 'noisy')`
	noisyLink = "/r/noisy/sale"
	drainPoll = 100 * time.Millisecond
)

// site is a lone node with two accounts.
type site struct {
	*harness.Node
	b            *testing.B
	quiet, noisy auth.CreatedAccount
	noisyApp     string
	metricsURL   string
	transport    *http.Transport

	accepted, refused atomic.Int64       // of the load's calls
	refusals          sync.Map           // the statuses that they met
	figures           map[string]float64 // what else the load reports, by unit
}

func newSite(b *testing.B, env []string) *site {
	metrics := harness.FreeAddress(b)
	s := &site{
		Node: harness.NewNode(b, "node", append([]string{"METRICS_ADDR=" + metrics}, env...)...), b: b,
		metricsURL: "http://" + metrics, transport: &http.Transport{MaxIdleConnsPerHost: 1024}, figures: map[string]float64{},
	}
	b.Cleanup(s.transport.CloseIdleConnections)
	s.Binary = cmp.Or(*binary, s.Binary)
	s.Start()
	s.quiet = s.Seed()
	s.noisy = harness.Run[auth.CreatedAccount](s.Node, "account", "create", "--username", "noisy", "--email", "noisy@example.com")
	owner := s.Client(s.noisy.APIKey)
	s.noisyApp = owner.Post("apps", strings.ReplaceAll(apitest.App, "orchard", "noisy")).Want(http.StatusCreated).Field("id")
	owner.Post("links", `{"slug":"sale","target":"https://noisy.example/sale"}`).Want(http.StatusCreated)
	return s
}

// restart plants statements, and starts the node's peak memory and limits afresh.
func (s *site) restart(statements string) {
	s.Stop()
	s.transport.CloseIdleConnections()
	if statements != "" {
		s.Plant(`PRAGMA cache_size = -262144;` + statements)
	}
	s.Start()
	s.AwaitCaughtUp()
}

// drain waits for everything that was sent so far, and for the work that it left.
func (s *site) drain() {
	for since := time.Now(); ; time.Sleep(drainPoll) {
		asked, now := time.Since(since), s.scrape()
		delivered := now["tapline_outbox_records"] == 0 || now["tapline_outbox_age_seconds"] < asked.Seconds()
		if delivered && now["tapline_backlog_tasks"] == 0 && s.Count(`SELECT count(*) FROM job_runs WHERE status = 'running'`) == 0 {
			return
		} else if asked > *patience {
			s.b.Fatalf("the node is still busy after %s", *patience)
		}
	}
}

func (s *site) storedMB() float64 {
	return float64((s.Count(`PRAGMA page_count`)-s.Count(`PRAGMA freelist_count`))*s.Count(`PRAGMA page_size`)) / (1 << 20)
}

// readMB is what the process has read from files and sockets.
func (s *site) readMB() (bytes float64) {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/io", s.PID()))
	if err == nil {
		_, err = fmt.Sscanf(string(text), "rchar: %f", &bytes)
	}
	if err != nil {
		s.b.Fatal(err)
	}
	return bytes / (1 << 20)
}
