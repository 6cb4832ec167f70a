package mail

import (
	"context"
	"errors"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	gomail "github.com/wneessen/go-mail"
)

type smtpServer struct{ url, from string }

func (s smtpServer) send(ctx context.Context, message Message) error {
	client, err := s.client()
	if err != nil {
		return err
	}
	letter := gomail.NewMsg()
	letter.Subject(message.Subject)
	letter.SetBodyString(gomail.TypeTextPlain, message.Text)
	if err = errors.Join(letter.From(s.from), letter.To(message.To)); err == nil {
		err = client.DialAndSendWithContext(ctx, letter)
	}
	if err != nil {
		return errors.New(strings.ReplaceAll(err.Error(), message.To, "the recipient"))
	}
	return nil
}

// client demands TLS of any server but one on this machine.
func (s smtpServer) client() (*gomail.Client, error) {
	server, _ := url.Parse(s.url) // the settings have checked it
	address, _ := netip.ParseAddr(server.Hostname())
	options := []gomail.Option{gomail.WithPort(587)}
	if server.Scheme == "smtps" {
		options = []gomail.Option{gomail.WithPort(465), gomail.WithSSL()}
	} else if address.IsLoopback() || server.Hostname() == "localhost" {
		options = append(options, gomail.WithTLSPolicy(gomail.NoTLS))
	}
	if port, err := strconv.Atoi(server.Port()); err == nil {
		options = append(options, gomail.WithPort(port))
	}
	if password, given := server.User.Password(); given {
		options = append(options, gomail.WithSMTPAuth(gomail.SMTPAuthAutoDiscover), gomail.WithUsername(server.User.Username()), gomail.WithPassword(password))
	}
	return gomail.NewClient(server.Hostname(), options...)
}
