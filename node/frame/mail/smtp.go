package mail

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	gomail "github.com/wneessen/go-mail"

	"tapline/jobs/fetch"
)

type smtpServer struct {
	url, from string
	roots     *x509.CertPool // nil for the system's
}

// send leaves the connection to be closed by the end of ctx.
func (s smtpServer) send(ctx context.Context, message Message) error {
	client, err := s.client(ctx)
	if err != nil {
		return err
	}
	letter := gomail.NewMsg()
	letter.Subject(message.Subject)
	letter.SetBodyString(gomail.TypeTextPlain, message.Text)
	err = letter.From(s.from)
	if err == nil {
		err = letter.To(message.To)
	}
	if err == nil {
		err = client.DialAndSendWithContext(ctx, letter)
	}
	switch {
	case err == nil, letter.IsDelivered(): // a failed goodbye must not cause a second copy
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("the SMTP server did not answer in time: %w", ctx.Err())
	}
	return errors.New(strings.ReplaceAll(err.Error(), message.To, "the recipient"))
}

// client demands TLS of any server but one on this machine.
func (s smtpServer) client(ctx context.Context) (*gomail.Client, error) {
	server, _ := url.Parse(s.url) // the settings have checked it
	address, _ := netip.ParseAddr(server.Hostname())
	secure := &tls.Config{ServerName: server.Hostname(), RootCAs: s.roots}
	options := []gomail.Option{
		gomail.WithPort(587), gomail.WithTLSConfig(secure),
		gomail.WithDialContextFunc(func(_ context.Context, network, address string) (net.Conn, error) {
			conn, err := dial(ctx, network, address)
			if err == nil && server.Scheme == "smtps" {
				conn = tls.Client(conn, secure)
			}
			return conn, err
		}),
	}
	if server.Scheme == "smtps" {
		// Only under this policy does go-mail see that a connection of ours is
		// encrypted already, and so send a password.
		options = append(options, gomail.WithPort(465), gomail.WithTLSPolicy(gomail.TLSOpportunistic))
	} else if address.IsLoopback() || server.Hostname() == "localhost" {
		options = append(options, gomail.WithTLSPolicy(gomail.NoTLS))
	}
	if port, err := strconv.Atoi(server.Port()); err == nil {
		options = append(options, gomail.WithPort(port))
	}
	if password, given := server.User.Password(); given {
		options = append(options,
			gomail.WithSMTPAuth(gomail.SMTPAuthAutoDiscover),
			gomail.WithUsername(server.User.Username()),
			gomail.WithPassword(password),
		)
	}
	return gomail.NewClient(server.Hostname(), options...)
}

// dial returns a connection that ends with ctx, and reads a bounded answer.
// go-mail heeds a context only while it connects.
func dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() }) // go-mail may have closed it
	return boundedConn{conn, fetch.AtMost(conn, limits.MaxBytes)}, nil
}

type boundedConn struct {
	net.Conn
	replies io.Reader
}

func (c boundedConn) Read(into []byte) (int, error) { return c.replies.Read(into) }
