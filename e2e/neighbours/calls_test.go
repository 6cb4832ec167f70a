package neighbours

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"tapline/e2e/harness"
	"tapline/node/accounts"
	"tapline/node/frame/api/signing"
	"tapline/testenv/apitest"
)

const (
	// holdTime is short of the 10 s that a header may take.
	holdTime  = 5 * time.Second
	writeWait = 2 * time.Second
)

// call is a request from an Android phone. Its answer is read and not kept, and
// unlike apitest's not checked, so that the node gets the machine.
type call struct{ method, path, key, from, cookie, body string }

func (c call) at(address string) call {
	c.from = address
	return c
}

func noisyAddress(i int) string { return fmt.Sprintf("198.19.%d.%d", i>>8&255, i&255) }

// send returns 0 if no whole answer came.
func (s *site) send(c call) (status int) {
	ctx, cancel := context.WithTimeout(s.b.Context(), *patience)
	defer cancel()
	request, err := signing.NewRequest(ctx, s.URL, c.key, cmp.Or(c.method, http.MethodGet), c.path, []byte(c.body))
	if err != nil {
		s.b.Error(err)
		return 0
	}
	request.Header.Set("User-Agent", apitest.Android)
	request.Header.Set("X-Forwarded-For", cmp.Or(c.from, noisyAddress(0)))
	if c.cookie != "" {
		request.Header.Set("Cookie", c.cookie)
	}
	response, err := s.transport.RoundTrip(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	if _, err := io.Copy(io.Discard, response.Body); err != nil {
		return 0
	}
	return response.StatusCode
}

func (s *site) tally(accepted bool) {
	if accepted {
		s.accepted.Add(1)
	} else {
		s.refused.Add(1)
	}
}

// do makes one of the load's calls. A limit may refuse it, but the node must
// have understood it, or nothing is measured.
func (s *site) do(c call) {
	status := s.send(c)
	if status == http.StatusUnauthorized || status == http.StatusNotFound {
		s.b.Errorf("%s %.80s: %d", c.method, c.path, status)
	}
	accepted := status != 0 && status < http.StatusBadRequest
	if s.tally(accepted); !accepted {
		if _, known := s.refusals.LoadOrStore(status, true); !known {
			s.b.Logf("the load met status %d", status)
		}
	}
}

// flood makes count calls, atOnce at a time.
func (s *site) flood(count, atOnce int, next func(i int) call) {
	inParallel(count, atOnce, func(i int) { s.do(next(i)) })
}

func inParallel(count, atOnce int, fn func(i int)) {
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range atOnce {
		workers.Go(func() {
			for i := int(taken.Add(1)); i <= count; i = int(taken.Add(1)) {
				fn(i)
			}
		})
	}
	workers.Wait()
}

// hold sends the start of a request on many connections, and never the rest.
// One counts as accepted if the node still waits on it at the end.
func (s *site) hold(count int, start string) {
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 2)}, Timeout: writeWait} // not the trusted proxy's address
	sent, connections := []byte(start), make([]net.Conn, count)
	inParallel(count, 150, func(i int) {
		if conn, err := dialer.Dial("tcp", strings.TrimPrefix(s.URL, "http://")); err == nil {
			connections[i-1] = conn
			_ = conn.SetWriteDeadline(time.Now().Add(writeWait))
			_, _ = conn.Write(sent) // the node may refuse, or leave it unread
		}
	})
	end := time.Now().Add(holdTime)
	inParallel(count, count, func(i int) {
		conn := connections[i-1]
		if conn != nil {
			defer conn.Close()
			_ = conn.SetReadDeadline(end)
			_, _ = conn.Read(make([]byte, 1))
		}
		s.tally(!time.Now().Before(end))
	})
}

// session signs noisy's owner in to the dashboard, and returns the cookie.
func (s *site) session() string {
	link, err := url.Parse(harness.Run[accounts.LoginLink](s.Node, "account", "login-link", "--username", "noisy").URL)
	if err != nil {
		s.b.Fatal(err)
	}
	var cookies []string
	for _, cookie := range (&http.Response{Header: s.Client("").Get(link.RequestURI()).Header}).Cookies() {
		cookies = append(cookies, cookie.Name+"="+cookie.Value)
	}
	return strings.Join(cookies, "; ")
}

func installCall(key, device string, attempt int) call {
	body := fmt.Sprintf(`{"install_attempt_id":"attempt-%08d","device_id":%q,"os":"android","app_platform":"android"}`, attempt, device)
	return call{method: http.MethodPost, path: "app-installs", key: key, body: body}
}

// eventsCall is a full batch from a sender, which is a field of JSON.
func (s *site) eventsCall(sender string, batch int, metadata string) call {
	events := make([]string, 100)
	for i := range events {
		events[i] = fmt.Sprintf(`{"type":"custom","event_name":"level_up","client_event_id":"event-%d-%d","metadata":%s}`,
			batch, i, metadata)
	}
	return call{method: http.MethodPost, path: "events", key: s.noisy.SDKKey,
		body: `{` + sender + `,"events":[` + strings.Join(events, ",") + `]}`}
}
