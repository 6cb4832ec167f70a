// Package peer is how nodes reach each other: mutual TLS on one port, carrying
// raft's connections and HTTP/2 calls.
package peer

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"fmt"
	"sync/atomic"
)

var (
	// ErrRefused marks a peer that is reachable and must not be spoken to.
	ErrRefused = errors.New("peer refused")

	errOtherSecret = fmt.Errorf("%w: it has another CLUSTER_SECRET", ErrRefused)
)

// Name is who a node says that it is. Cluster is empty until it has joined one.
type Name struct{ Node, Cluster string }

// credentials prove knowledge of the cluster's secret. Every node derives the
// same key from it, and TLS proves that a peer holds the key in its
// certificate, so there is no authority to run and nothing expires.
type credentials struct {
	key     ed25519.PrivateKey
	current atomic.Pointer[certificate]
}

type certificate struct {
	Name
	tls tls.Certificate
}

func (c *credentials) setName(name Name) error {
	template := &x509.Certificate{Subject: pkix.Name{CommonName: name.Node, SerialNumber: name.Cluster}}
	der, err := x509.CreateCertificate(rand.Reader, template, template, c.key.Public(), c.key)
	if err != nil {
		return err
	}
	c.current.Store(&certificate{name, tls.Certificate{Certificate: [][]byte{der}, PrivateKey: c.key}})
	return nil
}

func (c *credentials) name() Name { return c.current.Load().Name }

// config serves both ends.
func (c *credentials) config(protocols ...string) *tls.Config {
	return &tls.Config{
		MinVersion:             tls.VersionTLS13,
		NextProtos:             protocols,
		ServerName:             c.name().Node, // tells the other end who calls, even if it is refused
		ClientAuth:             tls.RequireAnyClientCert,
		SessionTicketsDisabled: true,
		InsecureSkipVerify:     true, //nolint:gosec // VerifyConnection checks the key itself
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
			return &c.current.Load().tls, nil
		},
		GetClientCertificate: func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
			return &c.current.Load().tls, nil
		},
		VerifyConnection: c.verifyKey,
	}
}

func (c *credentials) verifyKey(state tls.ConnectionState) error {
	if len(state.PeerCertificates) == 0 || !c.key.Public().(ed25519.PublicKey).Equal(state.PeerCertificates[0].PublicKey) {
		return errOtherSecret
	}
	return nil
}

// verifyName admits a connection to raft; a dialler passes the node id that it
// expects. It runs after the handshake, in which the other end could not tell a
// refusal from a wrong secret. Calls outlive a join, so each names its cluster itself.
func (c *credentials) verifyName(conn *tls.Conn, expectedNode string) error {
	subject := conn.ConnectionState().PeerCertificates[0].Subject
	// An empty node grants any vote, so it must never answer for the member
	// that had its address before.
	if expectedNode != "" && subject.CommonName != expectedNode {
		return fmt.Errorf("%w: it is node %s, not %s", ErrRefused, subject.CommonName, expectedNode)
	}
	if own := c.name().Cluster; own == "" || subject.SerialNumber != own {
		return otherCluster(subject.SerialNumber, own)
	}
	return nil
}

func otherCluster(theirs, ours string) error {
	return fmt.Errorf("%w: the two nodes belong to different clusters, %q and %q", ErrRefused, theirs, ours)
}
