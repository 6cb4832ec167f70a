package postbacks

import "tapline/storage"

// Counts are of postbacks that won. An install can send three, so all but the last two count first ones alone.
type Counts struct {
	Installs      int64 `json:"installs" jsonschema:"First downloads."`
	Redownloads   int64 `json:"redownloads" jsonschema:"Downloads by someone who had the app before."`
	Reengagements int64 `json:"reengagements" jsonschema:"Ads that opened the installed app."`
	Views         int64 `json:"views" jsonschema:"How many of those three followed an ad that was only seen."`
	Clicks        int64 `json:"clicks" jsonschema:"How many followed a tap, or an ad that StoreKit drew."`
	Second        int64 `json:"second_postbacks" jsonschema:"Postbacks for days 3 to 7. They are not installs."`
	Third         int64 `json:"third_postbacks" jsonschema:"Postbacks for days 8 to 35. They are not installs."`
}

// CountsOf returns what so many postbacks like one add up to.
func CountsOf(p Postback, n int64) (c Counts) {
	switch {
	case p.Period == 1:
		return Counts{Second: n}
	case p.Period == 2:
		return Counts{Third: n}
	case p.Kind == Download:
		c.Installs = n
	case p.Kind == Redownload:
		c.Redownloads = n
	default:
		c.Reengagements = n
	}
	switch p.Interaction {
	case View:
		c.Views = n
	case Click:
		c.Clicks = n
	}
	return c
}

// Add adds other to c.
func (c *Counts) Add(other Counts) {
	*c = Counts{
		c.Installs + other.Installs, c.Redownloads + other.Redownloads, c.Reengagements + other.Reengagements,
		c.Views + other.Views, c.Clicks + other.Clicks, c.Second + other.Second, c.Third + other.Third,
	}
}

// Value is how often the app reported one conversion value in one window.
type Value struct {
	Window        int          `json:"window" jsonschema:"0 for days 0 to 2, 1 for days 3 to 7, and 2 for days 8 to 35."`
	Value         storage.Text `json:"value" jsonschema:"0 to 63, or low, medium or high. Null if Apple withheld it."`
	Downloads     int64        `json:"downloads" jsonschema:"The postbacks of installs and redownloads that had it."`
	Reengagements int64        `json:"reengagements" jsonschema:"The postbacks of re-engagements that had it."`
}

// UnknownApp is why a postback that won is left out: no app of the account has its App Store id.
const UnknownApp = "unknown_app"

// LeftOut counts the verified postbacks of one app and network that are in no figure.
type LeftOut struct {
	Reason    string       `json:"reason" match:"development|lost|unknown_app" jsonschema:"Why they do not count."`
	StoreID   int64        `json:"app_store_id" jsonschema:"Apple's number for the advertised app."`
	Network   string       `json:"network_id" jsonschema:"The ad network's id at Apple."`
	Postbacks int64        `json:"postbacks" jsonschema:"How many arrived, of any window."`
	LastAt    storage.Time `json:"last_at" openapi:"required" jsonschema:"When the newest arrived."`
}

// LastBefore returns when the newest postback before a time arrived, of those with the app, network and standing of one.
func LastBefore(q storage.Querier, accountID int64, like Postback, until storage.Time) (storage.Time, error) {
	return storage.One[storage.Time](q, `SELECT received_at FROM postbacks INDEXED BY postbacks_by_time
		WHERE user_id = ? AND received_at < ? AND store_id = ? AND network = ? AND standing = ? ORDER BY received_at DESC LIMIT 1`,
		accountID, until, like.StoreID, like.Network, like.Standing)
}

// Refused counts the requests that were refused for one reason.
type Refused struct {
	Reason   string `db:"reason" json:"reason" match:"malformed|bad_signature|unknown_key|unsupported_version" jsonschema:"What was wrong."`
	Requests int64  `db:"requests" json:"requests" jsonschema:"How many there were. A flood is not counted in full."`
}

// Refusals returns the whole account's, since what a refused request says of its app or network is not believed.
func Refusals(q storage.Querier, accountID int64, from, until storage.Time) ([]Refused, error) {
	return storage.All[Refused](q, `SELECT reason, sum(requests) AS requests FROM postback_refusals
		WHERE user_id = ? AND quarter_at >= ? AND quarter_at < ? GROUP BY reason ORDER BY reason`, accountID, from, until)
}

// ComponentName is its name in the API's document.
func (Counts) ComponentName() string { return "PostbackCounts" }

// ComponentName is its name in the API's document.
func (Value) ComponentName() string { return "PostbackValue" }

// ComponentName is its name in the API's document.
func (LeftOut) ComponentName() string { return "PostbacksLeftOut" }

// ComponentName is its name in the API's document.
func (Refused) ComponentName() string { return "PostbacksRefused" }
