package webhooks

import (
	"cmp"
	"math"
	"slices"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/consents"
	"tapline/storage/installs"
	"tapline/storage/links"
	"tapline/storage/money"
	"tapline/storage/retention"
)

// Action is what a person did.
type Action string

// The actions.
const (
	Installed    Action = "install"
	SignedUp     Action = "signup"
	BecameLead   Action = "lead"
	StartedTrial Action = "trial"
	Purchased    Action = "purchase"
	Refunded     Action = "refund"
)

// No network credits a tap that is older.
const adClickLife = 90 * retention.Day

// Conversion is an install, a lead or a payment as it now stands. A destination's delivery only
// points to one, so that it follows a late credit, a store's word and a change of mind.
type Conversion struct {
	ID     string // the install's or the event's
	Action Action // empty for an event that no destination takes
	At     storage.Time

	Event    activity.Event       // zero for an install
	Install  *installs.Install    // the one that it happened in
	Tap      *clicks.Tap          // the one that has the credit
	Campaign *installs.AdCampaign // the ad that has the credit, through no link
	Consent  consents.Answers

	accountID int64
	appID     storage.Text
	opened    *clicks.Tap        // the one that last opened the app
	storeTap  *clicks.Tap        // stands for one on an ad that led straight to the store, and has the credit
	related   []installs.Install // its own, its tap's, or else its customer's first
	// Whether a related install's system forbids tracking, or else is known to allow it.
	trackingLimited *bool
}

// conversionOf returns what a delivery stands for, or nil if that is gone.
func conversionOf(q storage.Querier, d Delivery) (*Conversion, error) {
	if d.Event == AppInstalled {
		install, err := storage.Optional(installs.ByID(q, d.AccountID, d.EventID))
		if install == nil {
			return nil, err
		}
		return installConversion(q, *install)
	}
	event, err := activity.EventBySeq(q, *cmp.Or(d.EventSeq, new(int64)))
	if event == nil || event.ID != d.EventID || event.AccountID != d.AccountID { // a row's number can be used again
		return nil, err
	}
	return eventConversion(q, *event)
}

func installConversion(q storage.Querier, install installs.Install) (*Conversion, error) {
	c := &Conversion{
		ID: install.ID, Action: Installed, At: install.CreatedAt, Install: &install,
		accountID: install.AccountID, related: []installs.Install{install},
	}
	credit := activity.Credit{AdCampaignSeq: install.AdCampaignSeq}
	if install.Matched {
		credit = activity.Credit{MatchedLinkSeq: install.MatchedLinkSeq, MatchedClickID: install.MatchedClickID}
	}
	c.storeTap = storeTapOf(&install)
	if err := c.readCredit(q, credit); err != nil {
		return nil, err
	}
	err := c.readConsent(q)
	return c, err
}

func eventConversion(q storage.Querier, e activity.Event) (_ *Conversion, err error) {
	// A store can date a renewal ahead.
	c := &Conversion{ID: e.ID, Action: actionOf(e), At: min(e.CreatedAt, e.ReceivedAt()), Event: e, accountID: e.AccountID}
	if c.Install, err = c.relate(installByID(q, e.AccountID, e.InstallID)); err != nil {
		return nil, err
	}
	if c.opened, err = tapByID(q, e.AccountID, e.OpenClickID); err != nil {
		return nil, err
	}
	if err := c.readCredit(q, e.Credit); err != nil {
		return nil, err
	}
	if err := c.readOtherInstall(q); err != nil {
		return nil, err
	}
	err = c.readConsent(q)
	return c, err
}

func actionOf(e activity.Event) Action {
	switch {
	case e.IsSignup():
		return SignedUp
	case e.Type == activity.Lead:
		return BecameLead
	case e.TransactionType == activity.Refund:
		return Refunded
	case e.TransactionType == activity.Cancel:
		return ""
	case e.Trial == activity.TrialStarted:
		return StartedTrial
	}
	return Purchased
}

func installByID(q storage.Querier, accountID int64, id storage.Text) (*installs.Install, error) {
	if id == "" {
		return nil, nil
	}
	return storage.Optional(installs.ByID(q, accountID, string(id)))
}

func tapByID(q storage.Querier, accountID int64, id storage.Text) (*clicks.Tap, error) {
	if id == "" {
		return nil, nil
	}
	click, err := storage.Optional(clicks.ByID(q, accountID, string(id)))
	if click == nil {
		return nil, err
	}
	return &click.Tap, nil
}

func (c *Conversion) relate(install *installs.Install, err error) (*installs.Install, error) {
	if install != nil {
		c.related = append(c.related, *install)
	}
	return install, err
}

// readOtherInstall finds the phone behind a credit that an event has from its customer.
func (c *Conversion) readOtherInstall(q storage.Querier) error {
	e := &c.Event
	if e.MatchedClickID != "" && (c.Install == nil || c.Install.MatchedClickID != e.MatchedClickID) {
		if _, err := c.relate(installs.Holding(q, c.accountID, string(e.MatchedClickID))); err != nil {
			return err
		}
	}
	hasLentCampaign := e.ByCustomer && e.AdCampaignSeq != nil
	if c.storeTap = storeTapOf(c.Install); e.CustomerID == "" || len(c.related) > 0 && !hasLentCampaign {
		return nil
	}
	touches, err := activity.FirstTouchesOf(q, c.accountID, e.CustomerID)
	if len(touches) == 0 {
		return err
	}
	first := &touches[0]
	if hasLentCampaign {
		first = cmp.Or(touches.Credit(math.MaxInt64), first)
	}
	install, err := c.relate(installByID(q, c.accountID, first.InstallID))
	if e.AdCampaignSeq != nil {
		c.storeTap = storeTapOf(install)
	}
	return err
}

// storeTapOf returns nil unless an ad's click id came in the referrer that earned the install.
func storeTapOf(install *installs.Install) *clicks.Tap {
	if install == nil || install.AdCampaignSeq == nil || install.AdClicks == "" {
		return nil
	}
	// Where the store does not say when, its first events can still be dated before the install's report came.
	tap := &clicks.Tap{AdClicks: install.AdClicks, ClickedAt: install.CreatedAt.Add(-retention.Day)}
	if at := install.ReferrerClickServerTS; at != nil && *at > 0 {
		tap.ClickedAt = min(storage.Time(*at), install.CreatedAt)
	}
	return tap
}

func (c *Conversion) readCredit(q storage.Querier, credit activity.Credit) (err error) {
	if c.Tap, err = tapByID(q, c.accountID, credit.MatchedClickID); err != nil {
		return err
	}
	if c.Campaign, err = installs.CampaignBySeq(q, credit.AdCampaignSeq); err != nil {
		return err
	}
	link, err := linkBySeq(q, cmp.Or(credit.MatchedLinkSeq, c.Event.OpenLinkSeq))
	if err != nil {
		return err
	}
	if c.appID = cmp.Or(link, &links.Link{}).AppID; c.appID == "" {
		c.appID, err = idOf(links.AppByPackageOrOldest(q, c.accountID, string(cmp.Or(c.Install, &installs.Install{}).PackageName)))
	}
	return err
}

// readConsent gathers what the person has said under each of their ids.
func (c *Conversion) readConsent(q storage.Querier) error {
	e := &c.Event
	ids := []consents.Person{{DeviceID: e.DeviceID, CustomerID: e.CustomerID, ClickID: e.WebClickID}}
	for _, tap := range c.taps() {
		ids = append(ids, consents.Person{ClickID: storage.Text(tap.ID)})
	}
	var installIDs []string
	for _, install := range c.related {
		ids, installIDs = append(ids, consents.Person{DeviceID: install.DeviceID}), append(installIDs, install.ID)
	}
	if e.CustomerID == "" && c.Install != nil {
		customers, err := storage.All[consents.Person](q, `SELECT customer_id FROM customer_touches
			INDEXED BY customer_touches_by_install WHERE user_id = ? AND install_id = ? LIMIT 20`, c.accountID, c.Install.ID)
		if err != nil {
			return err
		}
		ids = append(ids, customers...)
	}
	stated, err := consents.Of(q, c.accountID, ids...)
	if err != nil {
		return err
	}
	refusals, err := refusalsElsewhere(q, c.accountID, ids)
	if err != nil {
		return err
	}
	c.Consent = consents.Joined(append(stated, refusals...))
	limits, err := storage.All[bool](q, `SELECT ad_tracking_limited FROM ad_identifiers
		WHERE install_id IN (SELECT value FROM json_each(?)) AND ad_tracking_limited IS NOT NULL`, storage.List(installIDs))
	if len(limits) > 0 {
		c.trackingLimited = new(slices.Contains(limits, true))
	}
	return err
}

// refusalsElsewhere returns each no on the other phones and websites of the people's customers. A yes there is for that one alone.
func refusalsElsewhere(q storage.Querier, accountID int64, people []consents.Person) ([]consents.Consent, error) {
	var others []consents.Person
	for _, p := range people {
		if p.CustomerID == "" {
			continue
		}
		found, err := storage.All[consents.Person](q, `SELECT i.device_id, t.matched_click_id AS click_id
			FROM (SELECT install_id, matched_click_id FROM customer_touches INDEXED BY customer_touches_by_customer
				WHERE user_id = ?1 AND customer_id = ?2 LIMIT 50) t
			LEFT JOIN app_installs i ON i.id = t.install_id AND i.user_id = ?1`, accountID, p.CustomerID)
		if others = append(others, found...); err != nil {
			return nil, err
		}
	}
	if len(others) == 0 {
		return nil, nil
	}
	stated, err := consents.Of(q, accountID, others...)
	for i := range stated {
		stated[i].Answers = stated[i].Refusals()
	}
	return stated, err
}

// taps returns the later tap first.
func (c *Conversion) taps() []*clicks.Tap {
	taps := slices.DeleteFunc([]*clicks.Tap{c.opened, c.Tap}, func(t *clicks.Tap) bool { return t == nil })
	slices.SortStableFunc(taps, func(a, b *clicks.Tap) int { return cmp.Compare(b.ClickedAt, a.ClickedAt) })
	return taps
}

// AdTap returns the last tap on a network's ad that can have led to the conversion, or nil.
func (c *Conversion) AdTap(kind Kind) *clicks.Tap {
	taps := c.taps()
	if c.storeTap != nil && kind == GoogleAds { // the others want the browser's address and page
		taps = append(taps, c.storeTap)
	}
	for _, tap := range taps {
		age := c.At.Sub(tap.ClickedAt)
		if kind.AdClickOf(tap) != "" && age >= 0 && (age <= adClickLife || c.Action == Refunded) {
			return tap
		}
	}
	return nil
}

// Platform is that of the app in which it happened, or "".
func (c *Conversion) Platform() storage.Text {
	if c.Install == nil {
		return c.Event.Platform
	}
	return installs.PlatformOf(c.Install.OS)
}

// MayTrack reports whether the person's system is known to allow tracking. On iOS that takes their permission.
func (c *Conversion) MayTrack() bool {
	switch {
	case c.Consent.Ads != nil:
		return *c.Consent.Ads
	case c.trackingLimited != nil:
		return !*c.trackingLimited
	}
	return !slices.ContainsFunc(c.related, func(i installs.Install) bool { return installs.PlatformOf(i.OS) == clicks.IOS })
}

// Value is an amount, which is never negative, and its currency.
type Value struct {
	Amount   money.Amount
	Currency storage.Text
}

// Paid returns what changed hands, or nil if no amount is known.
func (c *Conversion) Paid() *Value {
	if c.Event.Revenue == nil || c.Event.Currency == "" {
		return nil
	}
	return &Value{*c.Event.Revenue, c.Event.Currency}
}

// Converted is Paid in the account's currency, as reports count it. It is nil while no rate is known.
func (c *Conversion) Converted() *Value {
	if c.Event.RevenueBase == nil {
		return nil
	}
	return &Value{*c.Event.RevenueBase, c.Event.BaseCurrency}
}

// InstallID is that of the install in which it happened, or "".
func (c *Conversion) InstallID() storage.Text {
	if c.Install == nil {
		return c.Event.InstallID
	}
	return storage.Text(c.Install.ID)
}

// names returns whom a delivery to a kind tells of, so that their erasure and their consent find it.
func (c *Conversion) names(kind Kind) named {
	who := named{
		DeviceID: c.Event.DeviceID, InstallID: c.InstallID(), CustomerID: c.Event.CustomerID,
		ClickID: cmp.Or(c.Event.WebClickID, c.Event.MatchedClickID),
	}
	if len(c.related) > 0 {
		who.DeviceID, who.InstallID = cmp.Or(who.DeviceID, c.related[0].DeviceID), cmp.Or(who.InstallID, storage.Text(c.related[0].ID))
	}
	if tap := c.AdTap(kind); tap != nil && tap.ID != "" {
		who.ClickID = storage.Text(tap.ID)
	} else if who.ClickID == "" && c.Tap != nil {
		who.ClickID = storage.Text(c.Tap.ID)
	}
	return who
}
