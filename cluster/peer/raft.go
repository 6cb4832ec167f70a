package peer

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/hashicorp/raft"
)

// RaftAddress is `<node id>@host:port`. Raft dials by address alone, and the id
// lets the handshake refuse whoever else listens there now.
func RaftAddress(node, address string) raft.ServerAddress {
	return raft.ServerAddress(node + "@" + address)
}

// HostPort returns the part of a raft address that can be dialled.
func HostPort(address raft.ServerAddress) string {
	_, hostPort, _ := strings.Cut(string(address), "@")
	return hostPort
}

// RaftStream returns raft's view of the network, for a node that peers reach at address.
func (n *Network) RaftStream(address string) raft.StreamLayer {
	ctx, stop := context.WithCancel(context.Background())
	return &raftStream{n, raftAddr(RaftAddress(n.credentials.name().Node, address)), ctx, stop}
}

type raftStream struct {
	network *Network
	address raftAddr
	open    context.Context
	stop    context.CancelFunc
}

func (s *raftStream) Addr() net.Addr { return s.address }

func (s *raftStream) Close() error {
	s.stop()
	return nil
}

func (s *raftStream) Accept() (net.Conn, error) {
	select {
	case conn := <-s.network.raftConns:
		return conn, nil
	case <-s.open.Done():
		return nil, net.ErrClosed
	}
}

func (s *raftStream) Dial(address raft.ServerAddress, timeout time.Duration) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(s.open, timeout)
	defer cancel()
	node, hostPort, _ := strings.Cut(string(address), "@")
	conn, err := s.network.dial(ctx, hostPort, raftProtocol)
	if err != nil {
		return nil, err
	}
	if err := s.network.credentials.verifyName(conn.(*tls.Conn), node); err != nil {
		_ = conn.Close() // nothing was sent
		return nil, err
	}
	// Raft's shutdown waits for calls in flight, which a frozen peer never answers.
	forget := context.AfterFunc(s.open, func() { _ = conn.Close() })
	return &watchedConn{conn, func() { forget() }}, nil
}

// serveRaft hands a connection to raft. The HTTP server closes it on return.
func (n *Network) serveRaft(_ *http.Server, conn *tls.Conn, _ http.Handler) {
	if n.credentials.verifyName(conn, "") != nil {
		return // the dialler finds the same, and reports it
	}
	finished, finish := context.WithCancel(context.Background())
	defer finish()
	select {
	case n.raftConns <- &watchedConn{conn, finish}:
	case <-time.After(dialTimeout): // raft has not started
		return
	}
	select {
	case <-finished.Done():
	case <-n.closed:
	}
}

type watchedConn struct {
	net.Conn
	onClose func()
}

func (c *watchedConn) Close() error {
	c.onClose()
	return c.Conn.Close()
}

type raftAddr string

func (raftAddr) Network() string  { return "tcp" }
func (a raftAddr) String() string { return string(a) }
