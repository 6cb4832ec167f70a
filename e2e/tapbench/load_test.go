package tapbench

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tapline/testenv"
)

const connections = 64

const wrkScript = `
local requests, sent = {}, 0
function init(args)
	for text in io.open(args[1]):read("*a"):gmatch("[^|]+") do requests[#requests + 1] = text end
end
function request()
	sent = sent + 1
	return requests[sent % #requests + 1]
end
function done(summary)
	local e = summary.errors
	print(string.format('RESULT {"Requests":%d,"Micros":%d,"Errors":%d}',
		summary.requests, summary.duration, e.connect + e.read + e.write + e.status + e.timeout))
end`

type wrkResult struct{ Requests, Micros, Errors int64 }

func (r wrkResult) rate() float64 { return float64(r.Requests) / float64(r.Micros) * 1e6 }

// runWrk taps as fast as the server answers.
func runWrk(b *testing.B, url string) (result wrkResult) {
	dir := b.TempDir()
	script, requests := filepath.Join(dir, "taps.lua"), filepath.Join(dir, "requests")
	writeFile(b, script, wrkScript)
	writeFile(b, requests, strings.Join(visits(), "|"))
	output, err := exec.Command(testenv.Program(b, "wrk"), "-t1", fmt.Sprint("-c", connections),
		fmt.Sprintf("-d%.0fs", roundLength.Seconds()), "-s", script, url, "--", requests).CombinedOutput()
	_, summary, _ := strings.Cut(string(output), "RESULT ")
	if err != nil || json.Unmarshal([]byte(summary), &result) != nil || result.Errors > 0 {
		b.Fatalf("wrk: %v\n%s", err, output)
	}
	return result
}

// p99 taps at a fixed rate, which wrk cannot, and returns milliseconds. A tap
// counts from when it was due, so a stall also counts for those behind it.
func p99(b *testing.B, url string, rate float64) float64 {
	requests := visits()
	took := make([]float64, int(rate*roundLength.Seconds()))
	type tap struct {
		number int
		due    time.Time
	}
	due := make(chan tap, len(took))
	var clients sync.WaitGroup
	for range connections {
		conn, err := net.Dial("tcp", strings.TrimPrefix(url, "http://"))
		if err != nil {
			b.Fatal(err)
		}
		clients.Go(func() {
			defer conn.Close()
			answers := bufio.NewReader(conn)
			for t := range due {
				if err := exchange(conn, answers, requests[t.number%len(requests)]); err != nil {
					b.Error(err)
					return
				}
				took[t.number] = time.Since(t.due).Seconds() * 1000
			}
		})
	}
	started, pace := time.Now(), time.NewTicker(time.Millisecond)
	defer pace.Stop()
	for next := 0; next < len(took); {
		<-pace.C
		for now := time.Now(); next < min(len(took), int(now.Sub(started).Seconds()*rate)); next++ {
			due <- tap{next, now}
		}
	}
	close(due)
	clients.Wait()
	slices.Sort(took)
	return took[len(took)*99/100]
}

func exchange(conn net.Conn, answers *bufio.Reader, request string) error {
	if _, err := io.WriteString(conn, request); err != nil {
		return err
	}
	response, err := http.ReadResponse(answers, nil)
	if err != nil {
		return err
	} else if response.StatusCode != http.StatusFound {
		return fmt.Errorf("a tap got %s", response.Status)
	}
	return response.Body.Close()
}
