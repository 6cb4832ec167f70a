// Package preview reads the title, description and image that a web page offers to chat apps.
package preview

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"tapline/node/fields"
)

const (
	timeout  = 8 * time.Second
	maxBytes = 512 << 10
	maxText  = 150
)

// The cause is left out: it could tell what a name resolves to in the node's network.
var errUnreachable = fmt.Errorf("must be a public page that answers within %v", timeout)

// Preview has "" for what a page lacks.
type Preview struct{ Title, Description, ImageURL string }

// Reader fetches pages, through no proxy.
type Reader struct{ client *http.Client }

// NewReader makes every connection with dialer, those of redirects too.
func NewReader(dialer *net.Dialer) Reader {
	return Reader{&http.Client{Timeout: timeout, Transport: &http.Transport{
		DialContext: dialer.DialContext, TLSHandshakeTimeout: timeout, DisableKeepAlives: true, MaxResponseHeaderBytes: 64 << 10,
	}}}
}

// Read looks at the start of a page. An error is worded to follow the name of a field.
func (r Reader) Read(ctx context.Context, address string) (Preview, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil || fields.WebHost(address) == "" {
		return Preview{}, errors.New("must be an http or https URL")
	}
	request.Header.Set("User-Agent", "Tapline-Preview-Bot/1")
	request.Header.Set("Accept", "text/html")
	response, err := r.client.Do(request)
	if err != nil {
		return Preview{}, errUnreachable
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return Preview{}, fmt.Errorf("answered with status %d", response.StatusCode)
	}
	page, err := io.ReadAll(io.LimitReader(response.Body, maxBytes))
	if err != nil {
		return Preview{}, errUnreachable
	}
	found := parse(asUTF8(page, response.Header.Get("Content-Type")), response.Request.URL)
	if found == (Preview{}) {
		return found, fmt.Errorf("has no title, description or image in its first %d KB", maxBytes>>10)
	}
	return found, nil
}

func asUTF8(page []byte, contentType string) io.Reader {
	// The limit may have cut a character in two.
	if utf8.Valid(page[:bytes.LastIndexByte(page, '>')+1]) {
		return bytes.NewReader(page)
	}
	encoding, _, _ := charset.DetermineEncoding(page, contentType)
	return encoding.NewDecoder().Reader(bytes.NewReader(page))
}

func parse(page io.Reader, base *url.URL) Preview {
	tags := map[string]string{}
	keepFirst := func(name, text string) {
		text = strings.ReplaceAll(strings.ToValidUTF8(text, ""), "\x00", "") // which a link would refuse
		tags[name] = cmp.Or(tags[name], strings.Join(strings.Fields(text), " "))
	}
	for tokens := html.NewTokenizer(page); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); {
		case token.Type == html.StartTagToken && token.Data == "title" && tokens.Next() == html.TextToken:
			keepFirst("title", string(tokens.Text()))
		case token.Data == "meta":
			attributes := map[string]string{}
			for _, attribute := range token.Attr {
				attributes[attribute.Key] = attribute.Val
			}
			keepFirst(strings.ToLower(cmp.Or(attributes["property"], attributes["name"])), attributes["content"])
		}
	}
	text := func(name string) string {
		return fields.Cut(cmp.Or(tags["og:"+name], tags["twitter:"+name], tags[name]), maxText)
	}
	found := Preview{Title: text("title"), Description: text("description")}
	if image := cmp.Or(tags["og:image"], tags["twitter:image"]); image != "" {
		whole, err := base.Parse(image)
		if err == nil && fields.WebHost(whole.String()) != "" && len(whole.String()) <= fields.MaxURLLength {
			found.ImageURL = whole.String()
		}
	}
	return found
}
