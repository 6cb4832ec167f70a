package linkfile

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"tapline/node/decisions/branchlink"
	"tapline/node/decisions/routing"
	"tapline/node/frame/fields"
	"tapline/node/frame/table"
	"tapline/storage"
	"tapline/storage/links"
)

// settle makes the link lead where it did at its old service.
func (r *reading) settle(f *File) error {
	if len(r.customURL) > fields.MaxURLLength {
		return fmt.Errorf("custom_url must be at most %d bytes", fields.MaxURLLength)
	}
	if r.Target != "" && r.canonicalURL != "" && r.canonicalURL != r.Target {
		r.warn("canonical_url is dropped where the row has another destination")
	}
	r.Target = storage.Text(routing.CompleteURL(string(cmp.Or(r.Target, r.canonicalURL))))
	if r.Target == "" && (f.Format == Firebase || f.Format == Bitly) {
		return errors.New("the row has no destination")
	}
	if table.WithoutPointZero(string(r.ExternalID)) != string(r.ExternalID) {
		r.warn("external_id is kept with its .0, which a program may have added to a whole number")
	}
	implied := impliedBy(r.Target, f.Format)
	r.path, r.RedirectURL = cmp.Or(r.path, implied.IOSDeepLinkPath), cmp.Or(r.RedirectURL, implied.RedirectURL)
	r.fit(f)
	r.IOSDeepLinkPath, r.AndroidDeepLinkPath = cmp.Or(r.IOSDeepLinkPath, r.path), cmp.Or(r.AndroidDeepLinkPath, r.path)
	return r.routePlatforms()
}

// impliedBy returns what else a destination means at a service.
func impliedBy(target storage.Text, format Format) (implied links.Inheritable) {
	switch {
	case format == Firebase && routing.WebHost(string(target)) != "":
		path := storage.Text(routing.FirebaseRoute(string(target)))
		implied.IOSDeepLinkPath, implied.AndroidDeepLinkPath = path, path
	case format == Bitly: // it knows no stores
		implied.RedirectURL = target
	}
	return implied
}

// switchOn is for a link that a file calls paused or archived without saying since when.
func (r *reading) switchOn(now storage.Time) {
	if r.disabled != nil && *r.disabled {
		r.DisabledAt = cmp.Or(r.DisabledAt, now)
	}
	if r.DisabledAt == 0 && r.DisabledReason != "" {
		r.warn("disabled_reason is dropped where the row does not pause the link")
	}
	if r.archived != nil && *r.archived {
		r.ArchivedAt = cmp.Or(r.ArchivedAt, now)
	}
}

// fit keeps a printed link alive when only its trimmings are past Tapline's limits.
func (r *reading) fit(f *File) {
	cut := func(name string, text *storage.Text, limit int) {
		if f.Format != Tapline {
			*text = storage.Text(strings.Join(strings.Fields(string(*text)), " "))
		}
		if utf8.RuneCountInString(string(*text)) <= limit {
			return
		}
		// A column under the field's own name was written for Tapline, and is held to its limits.
		if f.Format != Tapline || f.mapping.find(func(c Column) bool { return c.folded == fold(name) }) == nil {
			*text = storage.Text(storage.Cut(string(*text), limit))
			r.warn("%s is cut to %d characters", name, limit)
		}
	}
	cut("og_title", &r.OGTitle, 150)
	cut("og_description", &r.OGDescription, 150)
	cut("label", &r.Label, 255)
	for _, path := range []*storage.Text{&r.path, &r.IOSDeepLinkPath, &r.AndroidDeepLinkPath} {
		*path = storage.Text(routing.RouteOf(string(*path)))
	}
	if f.Format == Tapline {
		return
	}
	var image fields.Check
	if image.WebPage("og_image_url", &r.OGImageURL); image.Err() != nil {
		r.OGImageURL = ""
		r.warn("og_image_url is dropped where it is not an http or https URL")
	}
	if _, ok := routing.CleanRoute(string(r.path)); !ok {
		r.path = ""
		r.warn("the deep-link path is dropped where it is over 512 characters or is no route")
	}
}

// routePlatforms turns the fallbacks of single platforms into rules.
func (r *reading) routePlatforms() error {
	var check fields.Check
	check.Destination("ios_url", &r.iosURL)
	check.Destination("ipad_url", &r.ipadURL)
	check.Destination("android_url", &r.androidURL)
	branchlink.AddPlatformURLs(&r.Settings, r.iosURL, r.ipadURL, r.androidURL)
	return check.Err()
}

// Leads reports whether a link has a destination of any kind.
func Leads(l *links.Link) bool {
	destination := cmp.Or(l.Target, l.RedirectURL, l.FallbackURL, l.TemplateID, l.IOSDeepLinkPath, l.AndroidDeepLinkPath)
	return destination != "" || len(l.RoutingRules) > 0
}
