package branchlink

import (
	"cmp"
	"encoding/base64"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"tapline/node/decisions/routing"
	"tapline/storage"
	"tapline/storage/links"
)

// LongBase is a session's link, given the URL of the account's links.BranchLongSlug.
// With tracking disabled, both SDKs mishandle a base that has no question mark.
func LongBase(linkURL string) string { return linkURL + "?" }

// LongURL writes a request as a long link, given the URL of the account's links.BranchLongSlug.
func (r *Request) LongURL(linkURL string) string { return LongBase(linkURL) + r.longQuery() }

func (r *Request) longQuery() string {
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
	return query.Encode()
}

// IsLong reports whether a slug and a query are those of a long link.
func IsLong(slug string, query routing.Query) bool {
	if slug != links.BranchLongSlug {
		return false
	}
	query = query.LongQuery()
	return slices.ContainsFunc([]string{"data", "source", "type", "tags", "channel", "feature"}, query.Has)
}

// ReadLong reads a long link's query. Data that cannot be read, such as what
// a chat app has cut short, is dropped alone.
func ReadLong(query routing.Query) (r Request) {
	if query = query.LongQuery(); query.Get("source") == "ios" { // which escapes a space, and leaves a + as it is
		query = routing.ParseQuery(strings.ReplaceAll(query.String(), "+", "%2B"))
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
	return r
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

// Open returns the link that counts long links, as the query of one changes it. Anyone can write a long
// link, so its image is held to the hosts that its destinations are.
func Open(shared *routing.Link, query routing.Query) *routing.Link {
	request := ReadLong(query)
	settings := request.Settings(shared.MayLeadTo)
	if image := settings.OGImageURL; image != "" && !shared.MayLeadTo(string(image)) {
		settings.OGImageURL = ""
		settings.Metadata = withKey(settings.Metadata, imageKey, request.Data[imageKey])
	}
	return shared.Carrying(settings, request.longQuery())
}

func withKey(metadata storage.JSON, key string, value any) storage.JSON {
	keys := Keys{key: value}
	maps.Copy(keys, object(metadata))
	return storage.JSON(encode(keys))
}
