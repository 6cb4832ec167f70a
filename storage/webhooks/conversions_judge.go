package webhooks

import (
	"slices"
	"time"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/consents"
)

// Why a destination is not told of a conversion.
const (
	whyGone      storage.Text = "its install or event is no longer stored"
	whyRefused   storage.Text = "the person has refused"
	whyUnasked   storage.Text = "the person has not agreed" // then why they must
	whyReinstall storage.Text = "it is a reinstall or an update"
	whyBlocked   storage.Text = "a fraud rule blocked it"
	whySandbox   storage.Text = "it is a test purchase"
	whyNoAmount  storage.Text = "it has no amount"
	whyNameless  storage.Text = "it names no install, customer or tap"
	whyOld       storage.Text = "it is over 7 days old"
)

// So long a credit for an install, or the store's word on a purchase, can take to follow it.
const settling = 5 * time.Minute

// Judgement is what a destination is to hear of a conversion, as things now stand.
type Judgement struct {
	Conversion *Conversion // nil if it is gone
	Skip       bool
	Why        storage.Text // empty if it is none of the destination's business, as when no ad of its network was tapped
	NotBefore  storage.Time
}

// Ready reports whether the conversion is to be sent at a time.
func (j Judgement) Ready(now storage.Time) bool { return !j.Skip && j.NotBefore <= now }

// IsConversion reports whether a receiver's delivery stands for a Conversion.
func (r Receiver) IsConversion(d Delivery) bool {
	return r.IsDestination() && slices.Contains(conversionEvents, d.Event)
}

// Judge reads the conversion that a delivery stands for. It is asked before every attempt.
func Judge(q storage.Querier, r Receiver, d Delivery, now storage.Time) (Judgement, error) {
	c, err := conversionOf(q, d)
	if c == nil || err != nil {
		return Judgement{Skip: true, Why: whyGone}, err
	}
	return c.judge(r, d.CreatedAt, now), nil
}

func (c *Conversion) judge(r Receiver, queued, now storage.Time) Judgement {
	if !c.concerns(r) {
		return Judgement{Conversion: c, Skip: true}
	}
	if why := c.objection(r, now); why != "" {
		return Judgement{Conversion: c, Skip: true, Why: why}
	}
	j := Judgement{Conversion: c}
	switch {
	case needsOf[r.Kind].converted && c.Paid() != nil && c.Converted() == nil:
		j.NotBefore = now.Add(max(now.Sub(queued)/4, time.Minute))
	case c.isUnsettled():
		j.NotBefore = queued.Add(settling)
	}
	return j
}

func (c *Conversion) concerns(r Receiver) bool {
	return c.Action != "" && (c.Action != Refunded || needsOf[r.Kind].refunds) && (r.AppID == "" || r.AppID == c.appID) &&
		(!r.Kind.IsAdNetwork() || c.AdTap(r.Kind) != nil)
}

func (c *Conversion) objection(r Receiver, now storage.Time) storage.Text {
	needs := needsOf[r.Kind]
	switch {
	case c.Action == Installed && !c.Install.IsFirst():
		return whyReinstall
	case c.Action == Installed && len(c.Install.BlockedBy) > 0 && !c.Install.Matched:
		return whyBlocked
	case c.isTestPurchase():
		return whySandbox
	case needs.within != 0 && now.Sub(c.At) > needs.within:
		return whyOld
	case c.Paid() == nil && (c.Action == Refunded || c.Action == Purchased && r.Kind == Meta):
		return whyNoAmount
	case !needs.person:
		return ""
	case !r.Kind.IsAdNetwork() && c.InstallID() == "" && c.Event.CustomerID == "" && c.Event.WebClickID == "":
		return whyNameless
	}
	return c.lackOfConsent(r)
}

// isTestPurchase also knows one that the app reported unsigned, from a build that cannot be charged.
func (c *Conversion) isTestPurchase() bool {
	e := &c.Event
	if e.Environment != "" || e.Store != activity.AppStore || c.Install == nil {
		return e.Environment == activity.Sandbox
	}
	return c.Install.IsTestBuild()
}

func (c *Conversion) isUnsettled() bool {
	if c.Action == Installed {
		return !c.Install.IsEarned()
	}
	return (c.Event.Store == activity.AppStore || c.Event.Store == activity.Play) && c.Event.Source != activity.FromStore
}

func (k Kind) answerIn(answers consents.Answers) *bool {
	if k.IsAdNetwork() {
		return answers.Ads
	}
	return answers.Analytics
}

func (c *Conversion) lackOfConsent(r Receiver) storage.Text {
	answer, forAds := r.Kind.answerIn(c.Consent), r.Kind.IsAdNetwork()
	switch {
	case answer != nil && *answer:
		return ""
	case answer != nil:
		return whyRefused
	case forAds && c.trackingLimited != nil && *c.trackingLimited: // no refusal: iOS says so too before it has asked
		return whyUnasked + ", and their device limits tracking"
	case r.Consent == ConsentGranted:
		return ""
	case r.Consent == ConsentRequired:
		return whyUnasked + ", as everyone must"
	}
	if why := c.whyAskFirst(); why != "" {
		return whyUnasked + ", and " + why
	} else if forAds && !c.MayTrack() {
		return whyUnasked + ", and is on iOS"
	}
	return ""
}

// whyAskFirst goes by every country in which the person was seen.
func (c *Conversion) whyAskFirst() storage.Text {
	var seen []storage.Text
	for _, tap := range c.taps() {
		seen = append(seen, tap.Country)
	}
	for _, install := range c.related {
		if install.DeviceID == "" && install.IPHash == nil { // blanked, so a no under its device's id cannot be found
			return "their install is past data retention"
		}
		seen = append(seen, install.Country)
	}
	switch seen = slices.DeleteFunc(seen, func(country storage.Text) bool { return country == "" }); {
	case len(seen) == 0:
		return "their country is unknown"
	case slices.ContainsFunc(seen, consents.NeededIn):
		return "may be in Europe"
	}
	return ""
}

// LeftOut is how many of a destination's latest deliveries were skipped for one reason.
type LeftOut struct {
	Why   storage.Text `db:"why" json:"why" openapi:"required"`
	Count int          `db:"count" json:"count"`
}

// LatelyLeftOut goes by the last 1,000 deliveries, and puts the commonest reason first.
func LatelyLeftOut(q storage.Querier, r Receiver) ([]LeftOut, error) {
	foreign := "it is of another app, or an event that the service does not take"
	if r.Kind.IsAdNetwork() {
		foreign = "it followed no tap with its " + r.Kind.AdClicks() + ", or " + foreign[len("it "):]
	}
	return storage.All[LeftOut](q, `SELECT coalesce(error, ?) AS why, count(*) AS count
		FROM (SELECT status, error FROM webhook_deliveries WHERE webhook_id = ? ORDER BY seq DESC LIMIT 1000)
		WHERE status = ? GROUP BY 1 ORDER BY 2 DESC, 1`, foreign, r.ID, Skipped)
}
