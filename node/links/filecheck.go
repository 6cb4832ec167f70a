package links

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"mime"
	"net"
	"net/http"
	"sync"
	"time"

	"tapline/node/decisions/associations"
)

const (
	fileCheckTimeout = 8 * time.Second
	maxCheckedBytes  = associations.MaxBytes
)

// The cause is left out: it could tell what a name resolves to in the node's network.
var unreachable = fmt.Sprintf("No public address of this host answered within %v. Check its DNS records.", fileCheckTimeout)

// FileChecker fetches files, through no proxy.
type FileChecker struct{ client *http.Client }

// NewFileChecker makes every connection with dialer. With nil for roots, it trusts the system's.
func NewFileChecker(dialer *net.Dialer, roots *x509.CertPool) *FileChecker {
	return &FileChecker{&http.Client{
		Timeout:       fileCheckTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			DialContext: dialer.DialContext, TLSClientConfig: &tls.Config{RootCAs: roots},
			TLSHandshakeTimeout: fileCheckTimeout, DisableKeepAlives: true, MaxResponseHeaderBytes: 64 << 10,
		},
	}}
}

// Check leaves each file either Valid or with a Problem.
func (c *FileChecker) Check(ctx context.Context, files []CheckedFile) {
	var fetches sync.WaitGroup
	for i := range files {
		if file := &files[i]; file.Problem == "" {
			fetches.Go(func() {
				file.Problem = c.problem(ctx, file)
				file.Valid = file.Problem == ""
			})
		}
	}
	fetches.Wait()
}

func (c *FileChecker) problem(ctx context.Context, file *CheckedFile) string {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, file.URL, nil)
	if err != nil {
		return unreachable
	}
	response, err := c.client.Do(request)
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return "The host's certificate is not valid for it."
	} else if err != nil {
		return unreachable
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxCheckedBytes+1))
	kind, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	switch {
	case err != nil:
		return unreachable
	case response.StatusCode/100 == 3:
		return "It redirects, and phones follow no redirect. Let a proxy pass /.well-known/ on to Tapline."
	case response.StatusCode != http.StatusOK:
		return fmt.Sprintf("It answers with status %d. Let a proxy pass /.well-known/ on to Tapline.", response.StatusCode)
	case kind != "application/json":
		return "It is not served as application/json."
	case len(body) > maxCheckedBytes:
		return fmt.Sprintf("It is larger than %d KB.", maxCheckedBytes/1000)
	case !file.lists(body):
		return "It does not list this app as it is set up now. A cache may keep an older file for 5 minutes."
	}
	return ""
}
