package links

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

	"tapline/node/decisions/routing"
	"tapline/node/frame/fields"
	"tapline/storage"
)

const (
	previewTimeout  = 8 * time.Second
	maxPreviewBytes = 512 << 10
	maxPreviewText  = 150
)

// The cause is left out: it could tell what a name resolves to in the node's network.
var errPageUnreachable = fmt.Errorf("must be a public page that answers within %v", previewTimeout)

// Preview has "" for what a page lacks.
type Preview struct{ Title, Description, ImageURL string }

// PreviewReader fetches pages, through no proxy.
type PreviewReader struct{ client *http.Client }

// NewPreviewReader makes every connection with dialer, those of redirects too.
func NewPreviewReader(dialer *net.Dialer) PreviewReader {
	return PreviewReader{&http.Client{Timeout: previewTimeout, Transport: &http.Transport{
		DialContext: dialer.DialContext, TLSHandshakeTimeout: previewTimeout,
		DisableKeepAlives: true, MaxResponseHeaderBytes: 64 << 10,
	}}}
}

// Read looks at the start of a page. An error is worded to follow the name of a field.
func (r PreviewReader) Read(ctx context.Context, address string) (Preview, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil || routing.WebHost(address) == "" {
		return Preview{}, errors.New("must be an http or https URL")
	}
	request.Header.Set("User-Agent", "Tapline-Preview-Bot/1")
	request.Header.Set("Accept", "text/html")
	response, err := r.client.Do(request)
	if err != nil {
		return Preview{}, errPageUnreachable
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return Preview{}, fmt.Errorf("answered with status %d", response.StatusCode)
	}
	page, err := io.ReadAll(io.LimitReader(response.Body, maxPreviewBytes))
	if err != nil {
		return Preview{}, errPageUnreachable
	}
	found := parsePreview(asUTF8(page, response.Header.Get("Content-Type")), response.Request.URL)
	if found == (Preview{}) {
		return found, fmt.Errorf("has no title, description or image in its first %d KB", maxPreviewBytes>>10)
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

func parsePreview(page io.Reader, base *url.URL) Preview {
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
		return storage.Cut(cmp.Or(tags["og:"+name], tags["twitter:"+name], tags[name]), maxPreviewText)
	}
	found := Preview{Title: text("title"), Description: text("description")}
	if image := cmp.Or(tags["og:image"], tags["twitter:image"]); image != "" {
		whole, err := base.Parse(image)
		if err == nil && routing.WebHost(whole.String()) != "" && len(whole.String()) <= fields.MaxURLLength {
			found.ImageURL = whole.String()
		}
	}
	return found
}
