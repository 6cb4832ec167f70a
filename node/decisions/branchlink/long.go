package branchlink

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"strconv"
	"strings"

	"tapline/node/decisions/routing"
)

// LongBase is a session's link, given the URL of the account's links.BranchLongSlug.
// With tracking disabled, both SDKs mishandle a base that has no question mark.
func LongBase(linkURL string) string { return linkURL + "?" }

// LongURL writes a request as a long link, given the URL of the account's links.BranchLongSlug.
func (r *Request) LongURL(linkURL string) string {
	query := url.Values{"tags": r.Tags, "data": {base64.StdEncoding.EncodeToString(encode(trusted(r.Data)))}}
	for key, value := range map[string]string{
		"channel": r.Channel, "feature": r.Feature, "stage": r.Stage, "campaign": r.Campaign,
	} {
		if value != "" {
			query.Set(key, value)
		}
	}
	if r.SingleUse {
		query.Set("type", singleUse)
	}
	if r.Duration > 0 {
		query.Set("duration", strconv.FormatInt(r.Duration, 10))
	}
	return LongBase(linkURL) + query.Encode()
}

// ReadLong reads a long link's query, and reports whether it is one. Data that cannot
// be read, such as what a chat app has cut short, is dropped alone.
func ReadLong(query routing.Query) (r Request, isLong bool) {
	text := query.String()
	if query.Get("source") == "ios" { // which escapes a space, and leaves a + as it is
		query = routing.ParseQuery(strings.ReplaceAll(text, "+", "%2B"))
	}
	r = Request{
		Channel: query.Get("channel"), Feature: query.Get("feature"), Stage: query.Get("stage"),
		Campaign: query.Get("campaign"), SingleUse: query.Get("type") == singleUse,
		Duration: seconds(cmp.Or(query.Get("duration"), query.Get("matchDuration"))),
	}
	for raw := range strings.SplitSeq(query.String(), "&") {
		if tag, isTag := strings.CutPrefix(raw, "tags="); isTag && tag != "" {
			r.Tags = append(r.Tags, routing.Unescape(tag))
		}
	}
	r.Data, _ = decode(MendJSON(fromBase64(query.Get("data")))).(Keys)
	if r.checkSize() != nil {
		r.Data = nil
	}
	if r.checkSize() != nil {
		r = Request{}
	}
	return r, query.Has("data") || query.Has("source")
}

// A + may have become a space on the way, and an encoder may break lines, pad or use the URL alphabet.
var plainBase64 = strings.NewReplacer(" ", "+", "-", "+", "_", "/", "\r", "", "\n", "", "=", "")

// fromBase64 returns what comes before any fault, since text may follow a pasted link.
func fromBase64(text string) []byte {
	text = plainBase64.Replace(routing.Unescape(strings.ReplaceAll(text, "+", "%2B"))) // it may be escaped twice
	if end := strings.IndexFunc(text, notBase64); end >= 0 {
		text = text[:end]
	}
	decoded, _ := base64.RawStdEncoding.DecodeString(text)
	return decoded
}

func notBase64(r rune) bool {
	return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '+' && r != '/'
}
