package postbacks

import (
	"fmt"

	"tapline/storage"
)

// Query asks about an account's postbacks, by the time at which they arrived.
type Query struct {
	AccountID int64
	Edges     []storage.Time // they rise, and each pair of neighbours is a bucket
	StoreIDs  []int64        // of the apps that count
	Source    string         // keeps only that one, unless it is empty

	Networks     []string // these ids are dropped, or with OnlyNetworks all others are
	OnlyNetworks bool
}

// Counts are of postbacks that won. An install can send three, so all but the last two count first ones alone.
type Counts struct {
	Installs      int64 `db:"installs" json:"installs" jsonschema:"First downloads."`
	Redownloads   int64 `db:"redownloads" json:"redownloads" jsonschema:"Downloads by someone who had the app before."`
	Reengagements int64 `db:"reengagements" json:"reengagements" jsonschema:"Ads that opened the installed app."`
	Views         int64 `db:"views" json:"views" jsonschema:"How many of those three followed an ad that was only seen."`
	Clicks        int64 `db:"clicks" json:"clicks" jsonschema:"How many followed a tap, or an ad that StoreKit drew."`
	Second        int64 `db:"second" json:"second_postbacks" jsonschema:"Postbacks for days 3 to 7. They are not installs."`
	Third         int64 `db:"third" json:"third_postbacks" jsonschema:"Postbacks for days 8 to 35. They are not installs."`
}

const countsSQL = `count(*) FILTER (WHERE period = 0 AND kind = 'download') AS installs,
	count(*) FILTER (WHERE period = 0 AND kind = 'redownload') AS redownloads,
	count(*) FILTER (WHERE period = 0 AND kind = 're-engagement') AS reengagements,
	count(*) FILTER (WHERE period = 0 AND interaction = 'view') AS views,
	count(*) FILTER (WHERE period = 0 AND interaction = 'click') AS clicks,
	count(*) FILTER (WHERE period = 1) AS second, count(*) FILTER (WHERE period = 2) AS third`

// Add adds other to c.
func (c *Counts) Add(other Counts) {
	*c = Counts{
		c.Installs + other.Installs, c.Redownloads + other.Redownloads, c.Reengagements + other.Reengagements,
		c.Views + other.Views, c.Clicks + other.Clicks, c.Second + other.Second, c.Third + other.Third,
	}
}

const (
	asked = ` FROM postbacks WHERE user_id = ?1 AND received_at >= ?2 AND received_at < ?3
		AND (network IN (SELECT value FROM json_each(?4))) = ?7 AND ?5 IN ('', source) `
	counted = `standing = 'won' AND store_id IN (SELECT value FROM json_each(?6))`
)

func (query Query) args(from, until storage.Time) []any {
	return []any{query.AccountID, from, until, storage.List(query.Networks), query.Source, storage.List(query.StoreIDs), query.OnlyNetworks}
}

func (query Query) span() (from, until storage.Time) {
	return query.Edges[0], query.Edges[len(query.Edges)-1]
}

// ByBucket returns the counts of each bucket.
func ByBucket(q storage.Querier, query Query) (buckets []Counts, err error) {
	buckets = make([]Counts, len(query.Edges)-1)
	for i := 0; i < len(buckets) && err == nil; i++ {
		buckets[i], err = storage.One[Counts](q, `SELECT `+countsSQL+asked+`AND `+counted, query.args(query.Edges[i], query.Edges[i+1])...)
	}
	return buckets, err
}

// SourceCounts are those of one network's source identifier.
type SourceCounts struct {
	Network string `db:"network"`
	Source  string `db:"source"`
	Counts
}

// BySource returns every source, the most installs first.
func BySource(q storage.Querier, query Query) ([]SourceCounts, error) {
	return storage.All[SourceCounts](q, `SELECT network, source, `+countsSQL+asked+`AND `+counted+`
		GROUP BY network, source ORDER BY installs DESC, network, source`, query.args(query.span())...)
}

// Value is how often the app reported one conversion value in one window.
type Value struct {
	Window        int          `db:"period" json:"window" jsonschema:"0 for days 0 to 2, 1 for days 3 to 7, and 2 for days 8 to 35."`
	Value         storage.Text `db:"value" json:"value" jsonschema:"0 to 63, or low, medium or high. Null if Apple withheld it."`
	Downloads     int64        `db:"downloads" json:"downloads" jsonschema:"The postbacks of installs and redownloads that had it."`
	Reengagements int64        `db:"reengagements" json:"reengagements" jsonschema:"The postbacks of re-engagements that had it."`
}

// Values returns them by window: the fine ones rising, the coarse ones rising, and then none.
func Values(q storage.Querier, query Query) ([]Value, error) {
	return storage.All[Value](q, `SELECT period, value, count(*) FILTER (WHERE kind != 're-engagement') AS downloads,
		count(*) FILTER (WHERE kind = 're-engagement') AS reengagements`+asked+`AND `+counted+` GROUP BY period, value
		ORDER BY period, CASE value WHEN 'low' THEN 64 WHEN 'medium' THEN 65 WHEN 'high' THEN 66 ELSE value + 0 END NULLS LAST`,
		query.args(query.span())...)
}

// UnknownApp is why a postback that won is left out: no app of the account has its App Store id.
const UnknownApp = "unknown_app"

// LeftOut counts the verified postbacks of one app and network that are in no figure.
type LeftOut struct {
	Reason    string       `db:"reason" json:"reason" match:"development|lost|unknown_app" jsonschema:"Why they do not count."`
	StoreID   int64        `db:"store_id" json:"app_store_id" jsonschema:"Apple's number for the advertised app."`
	Network   string       `db:"network" json:"network_id" jsonschema:"The ad network's id at Apple."`
	Postbacks int64        `db:"postbacks" json:"postbacks" jsonschema:"How many arrived, of any window."`
	LastAt    storage.Time `db:"last_at" json:"last_at" openapi:"required" jsonschema:"When the newest arrived."`
}

// LeftOutOf returns those of any app, given the App Store ids of all of the account's.
func LeftOutOf(q storage.Querier, query Query, storeIDs []int64) ([]LeftOut, error) {
	query.StoreIDs = storeIDs
	return storage.All[LeftOut](q, fmt.Sprintf(`SELECT iif(standing = 'won', '%s', standing) AS reason, store_id, network,
		count(*) AS postbacks, max(received_at) AS last_at %s AND NOT (%s) GROUP BY 1, 2, 3 ORDER BY 1, 2, 3`, UnknownApp, asked, counted),
		query.args(query.span())...)
}

// Refused counts the requests that were refused for one reason.
type Refused struct {
	Reason   string `db:"reason" json:"reason" match:"malformed|bad_signature|unknown_key|unsupported_version" jsonschema:"What was wrong."`
	Requests int64  `db:"requests" json:"requests" jsonschema:"How many there were. A flood is not counted in full."`
}

// Refusals returns the whole account's, since what a refused request says of its app or network is not believed.
func Refusals(q storage.Querier, query Query) ([]Refused, error) {
	from, until := query.span()
	return storage.All[Refused](q, `SELECT reason, sum(requests) AS requests FROM postback_refusals
		WHERE user_id = ? AND quarter_at >= ? AND quarter_at < ? GROUP BY reason ORDER BY reason`, query.AccountID, from, until)
}

// ComponentName is its name in the API's document.
func (Counts) ComponentName() string { return "PostbackCounts" }

// ComponentName is its name in the API's document.
func (Value) ComponentName() string { return "PostbackValue" }

// ComponentName is its name in the API's document.
func (LeftOut) ComponentName() string { return "PostbacksLeftOut" }

// ComponentName is its name in the API's document.
func (Refused) ComponentName() string { return "PostbacksRefused" }
