package webhooks

import (
	"slices"
	"strings"
	"time"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/retention"
)

// Kind is the service that a destination is. A webhook has none.
type Kind string

// The kinds.
const (
	Meta      Kind = "meta"
	TikTok    Kind = "tiktok"
	GoogleAds Kind = "google_ads"
	PostHog   Kind = "posthog"
	Amplitude Kind = "amplitude"
	Slack     Kind = "slack"
)

// Kinds are in the order in which they are offered.
var Kinds = []Kind{Meta, TikTok, GoogleAds, PostHog, Amplitude, Slack}

// needs is what a kind asks of a conversion.
type needs struct {
	adClicks  []string      // its tap must have had one of these parameters; the best comes first
	person    bool          // it names its person, so consent applies
	refunds   bool          // the service has a way to take one
	converted bool          // the service takes few currencies, or adds them up as one
	within    time.Duration // zero takes any age
}

// Meta refuses an event of over 7 days, by its own clock.
const metaLimit = 7*retention.Day - 10*time.Minute

var needsOf = map[Kind]needs{
	Meta:      {adClicks: []string{clicks.FBCLID}, person: true, within: metaLimit},
	TikTok:    {adClicks: []string{clicks.TTCLID}, person: true, converted: true},
	GoogleAds: {adClicks: []string{clicks.GCLID, clicks.GBRAID, clicks.WBRAID}, person: true, refunds: true},
	PostHog:   {person: true, refunds: true},
	Amplitude: {person: true, refunds: true, converted: true},
	Slack:     {refunds: true, within: 7 * retention.Day}, // a purchase that is restored is no news
}

// IsAdNetwork reports whether the kind hears only of its own taps.
func (k Kind) IsAdNetwork() bool { return len(needsOf[k].adClicks) > 0 }

// AdClickOf returns the parameter by which an ad network knows a tap, or "".
func (k Kind) AdClickOf(tap *clicks.Tap) string {
	for _, key := range needsOf[k].adClicks {
		if tap.AdClick(key) != "" {
			return key
		}
	}
	return ""
}

// AdClicks names those parameters for people.
func (k Kind) AdClicks() string { return strings.Join(needsOf[k].adClicks, " or ") }

// conversionEvents reach a destination as a Conversion, and not as a webhook's payload.
var conversionEvents = []Event{AppInstalled, EventConversion, EventLead}

// Events returns what a destination of the kind can subscribe to.
func (k Kind) Events() []Event {
	if k != Slack {
		return slices.Clone(conversionEvents)
	}
	return slices.DeleteFunc(slices.Clone(Events), func(e Event) bool { return e == ClickRecorded || e == AppInstallUpdated })
}

// DefaultEvents returns the events of a new destination.
func (k Kind) DefaultEvents() []Event {
	return slices.DeleteFunc(k.Events(), func(e Event) bool { return k == Slack && !e.isAlert() })
}

func (e Event) isAlert() bool { return e == AlertRaised || e == AlertResolved }

// Who must have agreed before a destination hears of them, in the web pixel's words. A refusal always holds.
const (
	ConsentAuto     storage.Text = "auto"     // those in Europe or an unknown country, and for ads those on iOS
	ConsentRequired storage.Text = "required" // everyone
	ConsentGranted  storage.Text = "granted"  // nobody, since they agreed before anything reached Tapline
)

// ConsentRules are the values of Setup.Consent.
var ConsentRules = []storage.Text{ConsentAuto, ConsentRequired, ConsentGranted}

// Regions are where PostHog and Amplitude keep a project.
var Regions = []storage.Text{"us", "eu"}

// Setup is what a destination has, and a webhook has not.
type Setup struct {
	Kind      Kind         `db:"kind" json:"kind"`
	Name      storage.Text `db:"name" json:"name"`
	Consent   storage.Text `db:"consent" json:"consent"`
	PixelID   storage.Text `db:"pixel_id" json:"pixel_id"`
	Region    storage.Text `db:"region" json:"region"`
	AsWebsite bool         `db:"as_website" json:"as_website"`
}

// Receiver is what the queue sends to: a destination, or a webhook, whose Setup is empty.
type Receiver struct {
	Webhook
	Setup
}

// IsDestination reports whether the receiver is no webhook.
func (r Receiver) IsDestination() bool { return r.Kind != "" }

// Noun is what people call the receiver.
func (r Receiver) Noun() string {
	if r.IsDestination() {
		return "data destination"
	}
	return "webhook"
}

// Origin names the receiver, with nothing that could be a secret.
func (r Receiver) Origin() string {
	if r.IsDestination() {
		return string(r.Name)
	}
	return r.Webhook.Origin()
}

// receivers runs a query on both tables, each of which it names r.
func receivers[T any](q storage.Querier, columns, rest string, args ...any) ([]T, error) {
	hooks, err := storage.All[T](q, `SELECT `+columns+` FROM webhooks r `+rest, args...)
	if err != nil {
		return nil, err
	}
	destinations, err := storage.All[T](q, `SELECT `+columns+` FROM destinations r `+rest, args...)
	return append(hooks, destinations...), err
}

// Receivers returns an account's webhooks and destinations.
func Receivers(q storage.Querier, accountID int64) ([]Receiver, error) {
	return receivers[Receiver](q, "*", `WHERE user_id = ?`, accountID)
}

// ReceiverByID returns one of an account's webhooks or destinations, or nil.
func ReceiverByID(q storage.Querier, accountID int64, id string) (*Receiver, error) {
	if hook, err := storage.Optional(ByID(q, accountID, id)); hook != nil {
		return &Receiver{Webhook: *hook}, nil
	} else if err != nil {
		return nil, err
	}
	return storage.Optional(DestinationByID(q, accountID, id))
}

// SaveReceiver writes what differs between a receiver as it was read and as it should be.
func SaveReceiver(tx *storage.Tx, stored, changed Receiver) error {
	if !stored.IsDestination() {
		return Save(tx, stored.Webhook, changed.Webhook)
	}
	return storage.Save(tx, "destinations", stored, changed)
}

// CreateDestination stores a destination, and gives it its id.
func CreateDestination(tx *storage.Tx, r Receiver) (Receiver, error) {
	r.ID, r.CreatedAt, r.UpdatedAt = storage.NewID(), tx.Now(), tx.Now()
	var err error
	r.Seq, err = storage.Insert(tx, "destinations", r)
	return r, err
}

// DeleteDestination removes a destination. LogDeletion follows.
func DeleteDestination(tx *storage.Tx, r Receiver) error {
	_, err := tx.Exec(`DELETE FROM destinations WHERE seq = ?`, r.Seq)
	return err
}

// DestinationByID returns one of an account's destinations, or storage.ErrNotFound.
func DestinationByID(q storage.Querier, accountID int64, id string) (Receiver, error) {
	return storage.One[Receiver](q, `SELECT * FROM destinations WHERE id = ? AND user_id = ?`, id, accountID)
}

// GoogleDestination returns one of any account, or storage.ErrNotFound.
func GoogleDestination(q storage.Querier, id string) (Receiver, error) {
	return storage.One[Receiver](q, `SELECT * FROM destinations WHERE id = ? AND kind = ?`, id, GoogleAds)
}

// Destinations returns an account's, oldest first.
func Destinations(q storage.Querier, accountID int64) ([]Receiver, error) {
	return storage.All[Receiver](q, `SELECT * FROM destinations WHERE user_id = ? ORDER BY seq`, accountID)
}
