package cluster

import (
	"bytes"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// raftDelay holds back the raft messages that are on their way to one node, as
// its sockets do while it is frozen.
type raftDelay struct{ current atomic.Pointer[heldMessages] }

type heldMessages struct {
	to       string
	replies  atomic.Int64
	released chan struct{}
	release  func()
}

// install is for a node that has not started.
func (d *raftDelay) install(c *Cluster) { c.listener = delayedListener{c.listener, d, c.nodeID} }

// hold takes the messages from now on. Those of an earlier hold stay with that.
func (d *raftDelay) hold(t *testing.T, to *Cluster) *heldMessages {
	held := &heldMessages{to: to.nodeID, released: make(chan struct{})}
	held.release = sync.OnceFunc(func() { close(held.released) })
	t.Cleanup(held.release)
	d.current.Store(held)
	return held
}

type delayedListener struct {
	net.Listener
	delay *raftDelay
	node  string
}

func (l delayedListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &delayedConn{Conn: conn, listener: l}, nil
}

type delayedConn struct {
	net.Conn
	listener    delayedListener
	clientHello []byte // names the caller and the protocol in the clear
}

func (c *delayedConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if c.clientHello == nil {
		c.clientHello = bytes.Clone(p[:n])
	}
	if held := c.held(); held != nil && held.to == c.listener.node {
		<-held.released
	}
	return n, err
}

func (c *delayedConn) Write(p []byte) (int, error) {
	if held := c.held(); held != nil && bytes.Contains(c.clientHello, []byte(held.to)) {
		held.replies.Add(1)
		<-held.released
	}
	return c.Conn.Write(p)
}

func (c *delayedConn) held() *heldMessages {
	if !bytes.Contains(c.clientHello, []byte("tapline-raft")) {
		return nil
	}
	return c.listener.delay.current.Load()
}
