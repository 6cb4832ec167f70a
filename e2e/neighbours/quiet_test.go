package neighbours

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"sync/atomic"
	"testing"
	"time"

	"tapline/e2e/harness"
)

// The quiet account calls from a process of its own, or its times would include
// waiting behind the load's goroutines.
const quietOrder = "NEIGHBOURS_QUIET"

type quietPlan struct {
	URL, Key             string
	TapRate, InstallRate int64
}

type quietResult struct {
	Taps, Installs harness.Calls
	Unavailable    int64
}

// startQuiet returns once the quiet account is calling.
func (s *site) startQuiet() (stop func() quietResult) {
	plan, _ := json.Marshal(quietPlan{s.URL, s.quiet.SDKKey, *tapRate, *installRate}) // it always encodes
	process := exec.CommandContext(s.b.Context(), os.Args[0], "-test.run=^$", "-test.bench=Quiet", "-test.benchtime=1x")
	process.Env = append(os.Environ(), quietOrder+"="+string(plan))
	ending, err := process.StdinPipe()
	if err != nil {
		s.b.Fatal(err)
	}
	output, err := process.StderrPipe()
	if err != nil {
		s.b.Fatal(err)
	}
	if err := process.Start(); err != nil {
		s.b.Fatal(err)
	}
	lines := bufio.NewReader(output)
	if _, err := lines.ReadString('\n'); err != nil {
		s.b.Fatal(err)
	}
	return func() (result quietResult) {
		_ = ending.Close() // a process that has gone fails below
		if err := json.NewDecoder(lines).Decode(&result); err != nil {
			s.b.Fatal(err)
		}
		if err := process.Wait(); err != nil {
			s.b.Fatal(err)
		}
		return result
	}
}

// BenchmarkQuiet is that process. It calls until its input ends.
func BenchmarkQuiet(b *testing.B) {
	var plan quietPlan
	if json.Unmarshal([]byte(os.Getenv(quietOrder)), &plan) != nil {
		b.Skip("BenchmarkBeside starts it")
	}
	s := &site{Node: &harness.Node{URL: plan.URL}, b: b, transport: &http.Transport{MaxIdleConnsPerHost: 128}}
	var unavailable atomic.Int64
	succeeds := func(c call, want int) bool {
		status := s.send(c)
		if status == http.StatusServiceUnavailable {
			unavailable.Add(1)
		}
		return status == want
	}
	from := func(i int64) string { return fmt.Sprintf("198.18.%d.%d", i>>8&255, i&255) }
	stopTaps := harness.Steadily(b, plan.TapRate, func(i int64) bool {
		return succeeds(call{path: harness.LinkPath, from: from(i)}, http.StatusFound)
	})
	stopInstalls := harness.Steadily(b, plan.InstallRate, func(i int64) bool {
		return succeeds(installCall(plan.Key, fmt.Sprint("phone-", i), int(i)).at(from(i)), http.StatusOK)
	})
	time.Sleep(200 * time.Millisecond) // the load should meet a node that is serving, not one that is starting
	fmt.Fprintln(os.Stderr, "calling")
	_, _ = io.Copy(io.Discard, os.Stdin) // it ends either way
	if err := json.NewEncoder(os.Stderr).Encode(quietResult{stopTaps(), stopInstalls(), unavailable.Load()}); err != nil {
		b.Fatal(err)
	}
}
