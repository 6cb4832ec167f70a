package harness

import (
	"bytes"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Network is a TCP proxy in front of each node's peer port.
type Network struct {
	// Bytes have passed between nodes, in either direction.
	Bytes atomic.Int64

	t       testing.TB
	delay   atomic.Int64
	mu      sync.Mutex
	changed *sync.Cond
	nodes   []*Node
	cutOff  []*Node
	closed  bool
}

func newNetwork(t testing.TB) *Network {
	w := &Network{t: t}
	w.changed = sync.NewCond(&w.mu)
	t.Cleanup(func() { w.update(func() { w.closed = true }) })
	return w
}

// Partition lets these nodes reach each other and nobody else. As on a real
// network, nothing is refused: what was sent arrives after Heal.
func (w *Network) Partition(nodes ...*Node) { w.update(func() { w.cutOff = nodes }) }

// Heal ends the partition.
func (w *Network) Heal() { w.Partition() }

// SetRoundTrip delays traffic between nodes by half of d each way.
func (w *Network) SetRoundTrip(d time.Duration) { w.delay.Store(int64(d / 2)) }

func (w *Network) update(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
	w.changed.Broadcast()
}

func (w *Network) isCutOff(n *Node) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Contains(w.cutOff, n)
}

func (w *Network) awaitPath(a, b *Node) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for !w.closed && slices.Contains(w.cutOff, a) != slices.Contains(w.cutOff, b) {
		w.changed.Wait()
	}
}

// Proxy returns an address that leads to n, which listens on target.
func (w *Network) Proxy(n *Node, target string) string {
	w.t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		w.t.Fatal(err)
	}
	w.t.Cleanup(func() { _ = listener.Close() })
	w.update(func() { w.nodes = append(w.nodes, n) })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go w.connect(conn, n, target)
		}
	}()
	return listener.Addr().String()
}

func (w *Network) connect(caller net.Conn, to *Node, target string) {
	defer caller.Close()
	var hello bytes.Buffer
	from := w.nodeWithID(serverName(io.TeeReader(caller, &hello)))
	w.awaitPath(from, to)
	callee, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	defer callee.Close()
	ended := make(chan struct{}, 2)
	go func() { w.carry(callee, io.MultiReader(&hello, caller), from, to); ended <- struct{}{} }()
	go func() { w.carry(caller, callee, from, to); ended <- struct{}{} }()
	<-ended
}

func (w *Network) carry(dst io.Writer, src io.Reader, a, b *Node) {
	type packet struct {
		data []byte
		due  time.Time
	}
	inFlight := make(chan packet, 256)
	go func() {
		defer close(inFlight)
		for buffer := make([]byte, 64<<10); ; {
			n, err := src.Read(buffer)
			inFlight <- packet{bytes.Clone(buffer[:n]), time.Now().Add(time.Duration(w.delay.Load()))}
			if err != nil {
				return
			}
		}
	}()
	for p := range inFlight {
		time.Sleep(time.Until(p.due))
		w.awaitPath(a, b)
		w.Bytes.Add(int64(len(p.data)))
		_, _ = dst.Write(p.data) // if dst has gone, the other direction ends the connection
	}
}

func (w *Network) nodeWithID(id string) *Node {
	w.mu.Lock()
	defer w.mu.Unlock()
	if i := slices.IndexFunc(w.nodes, func(n *Node) bool { return n.ID() == id }); i >= 0 {
		return w.nodes[i]
	}
	return nil
}

// serverName reads a TLS greeting, in which a node names itself.
func serverName(r io.Reader) (name string) {
	_ = tls.Server(readOnly{r: r}, &tls.Config{GetConfigForClient: func(hello *tls.ClientHelloInfo) (*tls.Config, error) {
		name = hello.ServerName
		return nil, errors.ErrUnsupported
	}}).Handshake()
	return name
}

type readOnly struct {
	net.Conn
	r io.Reader
}

func (c readOnly) Read(p []byte) (int, error) { return c.r.Read(p) }
func (readOnly) Write(p []byte) (int, error)  { return len(p), nil }
