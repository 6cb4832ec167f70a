package linkfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"tapline/storage"
	"tapline/storage/links"
)

// draft is a row on its way to a link.
type draft struct {
	links.Link
	shortURL, customURL, path, data storage.Text
	iosURL, ipadURL, androidURL     storage.Text
	disabled, archived              *bool
}

// field is something that a column can hold.
type field struct {
	name string
	in   func(*draft) any // a pointer to its value
	kind fieldKind
}

type fieldKind int

const (
	setting    fieldKind = iota
	note                 // says nothing of where the link leads, so a bad value is dropped alone
	importOnly           // stands for settings, and is not exported
)

// In the order of an export.
var allFields = []field{
	{"slug", func(d *draft) any { return (*storage.Text)(&d.Slug) }, setting},
	{"short_url", func(d *draft) any { return &d.shortURL }, setting},
	{"target", func(d *draft) any { return &d.Target }, setting},
	{"label", func(d *draft) any { return &d.Label }, setting},
	{"redirect_url", func(d *draft) any { return &d.RedirectURL }, setting},
	{"fallback_url", func(d *draft) any { return &d.FallbackURL }, setting},
	{"ios_deep_link_path", func(d *draft) any { return &d.IOSDeepLinkPath }, setting},
	{"android_deep_link_path", func(d *draft) any { return &d.AndroidDeepLinkPath }, setting},
	{"og_title", func(d *draft) any { return &d.OGTitle }, setting},
	{"og_description", func(d *draft) any { return &d.OGDescription }, setting},
	{"og_image_url", func(d *draft) any { return &d.OGImageURL }, setting},
	{"campaign", func(d *draft) any { return &d.Campaign }, setting},
	{"adgroup", func(d *draft) any { return &d.Adgroup }, setting},
	{"creative", func(d *draft) any { return &d.Creative }, setting},
	{"utm_source", func(d *draft) any { return &d.UTMSource }, setting},
	{"utm_medium", func(d *draft) any { return &d.UTMMedium }, setting},
	{"utm_campaign", func(d *draft) any { return &d.UTMCampaign }, setting},
	{"utm_term", func(d *draft) any { return &d.UTMTerm }, setting},
	{"utm_content", func(d *draft) any { return &d.UTMContent }, setting},
	{"ios_tap_to_store", func(d *draft) any { return &d.IOSTapToStore }, setting},
	{"mobile_interstitial", func(d *draft) any { return &d.MobileInterstitial }, setting},
	{"append_click_id", func(d *draft) any { return &d.AppendClickID }, setting},
	{"forward_query", func(d *draft) any { return &d.ForwardQuery }, setting},
	{"routing_rules", func(d *draft) any { return &d.RoutingRules }, setting},
	{"metadata", func(d *draft) any { return &d.Metadata }, setting},
	{"app", func(d *draft) any { return &d.AppID }, setting},
	{"template", func(d *draft) any { return &d.TemplateID }, setting},
	{"external_id", func(d *draft) any { return &d.ExternalID }, setting},
	{"referrer_customer_id", func(d *draft) any { return &d.ReferrerCustomerID }, setting},
	{"expires_at", func(d *draft) any { return &d.ExpiresAt }, setting},
	{"expired_url", func(d *draft) any { return &d.ExpiredURL }, setting},
	{"disabled_at", func(d *draft) any { return &d.DisabledAt }, setting},
	{"disabled_reason", func(d *draft) any { return &d.DisabledReason }, setting},
	{"archived_at", func(d *draft) any { return &d.ArchivedAt }, setting},
	{"created_at", func(d *draft) any { return &d.CreatedAt }, note},
	{"updated_at", func(d *draft) any { return &d.UpdatedAt }, note},
	{"click_count", func(d *draft) any { return &d.ClickCount }, note},
	{"custom_url", func(d *draft) any { return &d.customURL }, importOnly},
	{"ios_url", func(d *draft) any { return &d.iosURL }, importOnly},
	{"ipad_url", func(d *draft) any { return &d.ipadURL }, importOnly},
	{"android_url", func(d *draft) any { return &d.androidURL }, importOnly},
	{"deep_link_path", func(d *draft) any { return &d.path }, importOnly},
	{"disabled", func(d *draft) any { return &d.disabled }, importOnly},
	{"archived", func(d *draft) any { return &d.archived }, importOnly},
	{"data", func(d *draft) any { return &d.data }, importOnly},
}

// Fields returns the names that a column can be mapped to.
func Fields() (names []string) {
	for _, f := range allFields {
		names = append(names, f.name)
	}
	return names
}

func fieldNamed(name string) *field {
	for i := range allFields {
		if allFields[i].name == name {
			return &allFields[i]
		}
	}
	return nil
}

var (
	truths = map[string]bool{
		"true": true, "yes": true, "y": true, "1": true, "on": true,
		"wahr": true, "vrai": true, "verdadero": true, "vero": true,
		"false": false, "no": false, "n": false, "0": false,
		"off": false, "falsch": false, "faux": false, "falso": false,
	}
	wholeNumber = regexp.MustCompile(`^(\d{1,15}|\d{1,3}(?:[,.'’\pZ]\d{3}){1,4})(?:[.,]00?)?$`)
	notDigits   = regexp.MustCompile(`\D`)
)

// read takes a cell that is not empty. Its error is worded to follow the value.
func (f *field) read(d *draft, cell string, order DateOrder) (err error) {
	switch into := f.in(d).(type) {
	case *storage.Text:
		*into = storage.Text(cell)
	case *storage.Time:
		*into, err = parseTime(cell, order)
	case **bool:
		truth, ok := truths[strings.ToLower(cell)]
		if !ok {
			return errors.New("is neither true nor false")
		}
		*into = &truth
	case *int64:
		if scientific, err := strconv.ParseFloat(cell, 64); err == nil && strings.ContainsAny(cell, "eE") {
			cell = strconv.FormatFloat(scientific, 'f', 0, 64)
		}
		number := wholeNumber.FindStringSubmatch(width.Narrow.String(cell))
		if number == nil {
			return errors.New("is not a whole number")
		}
		*into, err = strconv.ParseInt(notDigits.ReplaceAllString(number[1], ""), 10, 64)
	default:
		decoder := json.NewDecoder(strings.NewReader(cell))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(into); err != nil {
			return fmt.Errorf("is not valid: %w", err)
		} else if decoder.InputOffset() != int64(len(cell)) {
			return errors.New("has more after its JSON")
		}
	}
	return err
}

func (f *field) write(d *draft) string {
	switch value := f.in(d).(type) {
	case *storage.Text:
		return string(*value)
	case *storage.JSON:
		return string(*value)
	default:
		encoded, _ := json.Marshal(value) // plain values always encode
		return strings.TrimPrefix(string(bytes.Trim(encoded, `"`)), "null")
	}
}
