package webhooks

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"tapline/node/decisions/destinations"
	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/webhooks"
)

// Each destination is a row more for every conversion, in the transaction that causes it.
const maxDestinations = 25

const noDestination = "Data destination not found"

// destinationSettings is what the owner can change, but for the secret.
type destinationSettings struct {
	webhooks.Setup
	webhooks.Settings
}

func settingsOf(r webhooks.Receiver) destinationSettings {
	return destinationSettings{r.Setup, r.Settings}
}

func defaultsOf(kind webhooks.Kind) destinationSettings {
	s := destinationSettings{webhooks.Setup{Kind: kind}, webhooks.Settings{Events: kind.DefaultEvents(), Active: true}}
	s.Name = storage.Text(destinations.Services[kind].Title)
	if has(kind, "consent") {
		s.Consent = webhooks.ConsentAuto
	}
	if has(kind, "region") {
		s.Region = webhooks.Regions[0]
	}
	return s
}

// kindsWith has the fields that only some kinds take.
var kindsWith = map[string][]webhooks.Kind{
	"consent":    {webhooks.Meta, webhooks.TikTok, webhooks.GoogleAds, webhooks.PostHog, webhooks.Amplitude},
	"pixel_id":   {webhooks.Meta, webhooks.TikTok},
	"as_website": {webhooks.Meta},
	"region":     {webhooks.PostHog, webhooks.Amplitude},
	"url":        {webhooks.PostHog},
}

func has(kind webhooks.Kind, field string) bool { return slices.Contains(kindsWith[field], kind) }

// destinationChange has the secret sealed and out of Fields, so that it reaches no log in the clear.
type destinationChange struct {
	change.Change
	SealedSecret []byte
}

type sentKind struct {
	Kind webhooks.Kind `json:"kind"`
}

type sentSecret struct {
	Secret storage.Text `json:"secret"`
}

func kindOf(body fields.Object) (webhooks.Kind, error) {
	kind := fields.Lenient[sentKind](body).Kind
	if !slices.Contains(webhooks.Kinds, kind) {
		return kind, refusal.InvalidField("kind", "must be one of %s", webhooks.Kinds)
	}
	return kind, nil
}

func (s *Service) addDestination(ctx context.Context, asked change.Change) (webhooks.Receiver, error) {
	kind, err := kindOf(asked.Fields)
	if err != nil {
		return webhooks.Receiver{}, err
	}
	return s.withSealedSecret(ctx, s.createDestination, kind, asked)
}

func (s *Service) changeDestination(ctx context.Context, asked change.Change) (webhooks.Receiver, error) {
	stored, err := s.destination(ctx, asked.Actor.AccountID, asked.Key)
	if err != nil {
		return stored, err
	}
	return s.withSealedSecret(ctx, s.updateDestination, stored.Kind, asked)
}

var (
	tokenShape    = regexp.MustCompile(`^[A-Za-z0-9_.|~+/=-]{8,1000}$`)
	passwordShape = regexp.MustCompile(`^[!-~]{16,200}$`)
	slackShape    = regexp.MustCompile(`^` + regexp.QuoteMeta(destinations.SlackOrigin) + `/services(/\w{1,64}){2}/\w{8,128}$`)
	pixelShape    = regexp.MustCompile(`^[A-Za-z0-9]{1,64}$`)
)

func (s *Service) withSealedSecret(
	ctx context.Context, command core.Command[destinationChange, webhooks.Receiver], kind webhooks.Kind, asked change.Change,
) (webhooks.Receiver, error) {
	var check fields.Check
	secret := fields.Strict[sentSecret](&check, asked.Fields).Secret
	checkSecret(&check, kind, &secret)
	if err := check.Err(); err != nil {
		return webhooks.Receiver{}, err
	}
	sealed := destinationChange{Change: asked}
	if secret != "" {
		sealed.SealedSecret = s.box.Seal(string(secret))
	}
	sealed.Fields, sealed.Expected = maps.Clone(asked.Fields), maps.Clone(asked.Expected)
	delete(sealed.Fields, "secret")
	delete(sealed.Expected, "secret")
	return command(ctx, sealed)
}

// checkSecret does without Check.Pattern, since Meta's tokens can be longer than that takes.
func checkSecret(check *fields.Check, kind webhooks.Kind, secret *storage.Text) {
	shape, wanted := tokenShape, "the key as the service shows it, with no space or quotation mark"
	switch kind {
	case webhooks.Slack:
		shape, wanted = slackShape, "a URL such as "+destinations.SlackOrigin+"/services/T…/B…/…"
	case webhooks.GoogleAds:
		shape, wanted = passwordShape, "16 to 200 ASCII characters, with no space"
	}
	if *secret = storage.Text(strings.TrimSpace(string(*secret))); *secret != "" && !shape.MatchString(string(*secret)) {
		check.Fail("secret", "must be "+wanted)
	}
}

func createDestination(tx *storage.Tx, asked destinationChange) (r webhooks.Receiver, err error) {
	kind, err := kindOf(asked.Fields)
	if err != nil {
		return r, err
	}
	r.AccountID = asked.Actor.AccountID
	r.Setup, r.Settings = defaultsOf(kind).Setup, defaultsOf(kind).Settings
	if r, err = patchDestination(tx, r, asked); err != nil {
		return r, err
	}
	if others, err := webhooks.Destinations(tx, r.AccountID); err != nil {
		return r, err
	} else if len(others) >= maxDestinations {
		return r, refusal.LimitReached(maxDestinations, "data destinations")
	}
	if r, err = webhooks.CreateDestination(tx, r); err != nil {
		return r, err
	}
	return r, change.Audit(tx, asked.Actor, "destination.created", r.ID, nil, settingsOf(r))
}

func updateDestination(tx *storage.Tx, asked destinationChange) (webhooks.Receiver, error) {
	stored, err := webhooks.DestinationByID(tx, asked.Actor.AccountID, asked.Key)
	if err != nil {
		return stored, refusal.IfMissing(err, noDestination)
	}
	if err := asked.Expected.Check(settingsOf(stored)); err != nil {
		return stored, err
	}
	r, err := patchDestination(tx, stored, asked)
	if err != nil {
		return r, err
	}
	hasSecret := asked.SealedSecret != nil
	mended := hasSecret || r.PixelID != stored.PixelID || r.Region != stored.Region || r.AsWebsite != stored.AsWebsite
	followSwitch(&r.Webhook, stored.Webhook, mended || asked.Fields.Has("active"), tx.Now())
	if !storage.Differ(stored, r) {
		return stored, nil
	}
	r.UpdatedAt = tx.Now()
	if err := webhooks.SaveReceiver(tx, stored, r); err != nil {
		return r, err
	}
	if mended {
		err = webhooks.RetryRefused(tx, r)
	}
	if err == nil && r.Consent != stored.Consent {
		err = webhooks.RuleChanged(tx, r)
	}
	if err != nil {
		return r, err
	}
	if hasSecret {
		if err := change.Audit(tx, asked.Actor, "destination.secret_replaced", r.ID, nil, nil); err != nil {
			return r, err
		}
	}
	return r, change.Audit(tx, asked.Actor, "destination.updated", r.ID, settingsOf(stored), settingsOf(r))
}

func removeDestination(tx *storage.Tx, asked change.Change) (webhooks.Receiver, error) {
	r, err := webhooks.DestinationByID(tx, asked.Actor.AccountID, asked.Key)
	if err != nil {
		return r, refusal.IfMissing(err, noDestination)
	}
	if err := webhooks.DeleteDestination(tx, r); err != nil {
		return r, err
	}
	return r, change.Audit(tx, asked.Actor, "destination.deleted", r.ID, settingsOf(r), nil)
}

func patchDestination(q storage.Querier, r webhooks.Receiver, asked destinationChange) (webhooks.Receiver, error) {
	var check fields.Check
	s := fields.Patch(&check, settingsOf(r), defaultsOf(r.Kind), asked.Fields)
	if s.Kind != r.Kind {
		check.Fail("kind", "cannot be changed")
		return r, check.Err()
	}
	checkSetup(&check, &s)
	switch {
	case asked.SealedSecret != nil:
		r.SealedSecret = asked.SealedSecret
	case r.SealedSecret == nil:
		check.Fail("secret", "is required")
	case s.URL != r.URL: // or a new address would be a way to see it
		check.Fail("secret", "must be entered again when the address changes")
	}
	if err := checkSubscription(q, &check, r.AccountID, &s.Settings, r.Kind.Events()); err != nil {
		return r, err
	}
	r.Setup, r.Settings = s.Setup, s.Settings
	return r, check.Err()
}

func checkSetup(check *fields.Check, s *destinationSettings) {
	if check.Line("name", &s.Name, 80); s.Name == "" {
		s.Name = defaultsOf(s.Kind).Name
	}
	for _, field := range slices.Sorted(maps.Keys(kindsWith)) {
		isSet := map[string]bool{
			"consent": s.Consent != "", "pixel_id": s.PixelID != "", "as_website": s.AsWebsite, "region": s.Region != "", "url": s.URL != "",
		}
		if isSet[field] && !has(s.Kind, field) {
			check.Fail(field, fmt.Sprintf("does not apply to %s", s.Kind))
		}
	}
	oneOf := func(field string, value storage.Text, all []storage.Text) {
		if has(s.Kind, field) && !slices.Contains(all, value) {
			check.Fail(field, fmt.Sprintf("must be one of %s", all))
		}
	}
	oneOf("consent", s.Consent, webhooks.ConsentRules)
	oneOf("region", s.Region, webhooks.Regions)
	if check.Pattern("pixel_id", &s.PixelID, pixelShape, "letters and digits"); s.PixelID == "" && has(s.Kind, "pixel_id") {
		check.Fail("pixel_id", "is required")
	}
	if check.URL("url", &s.URL); strings.ContainsAny(string(s.URL), "@?#") {
		check.Fail("url", "must have no user, query or fragment")
	}
}

// destination returns one, or a 404.
func (s *Service) destination(ctx context.Context, accountID int64, id string) (webhooks.Receiver, error) {
	r, err := core.Confirmed(ctx, s.replica, func(q storage.Querier) (webhooks.Receiver, error) {
		return webhooks.DestinationByID(q, accountID, id)
	})
	return r, refusal.IfMissing(err, noDestination)
}
