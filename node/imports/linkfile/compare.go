package linkfile

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"tapline/node/frame/table"
	"tapline/storage"
	"tapline/storage/links"
)

// Change is a field in which a row differs from its link, with both values as an export writes them.
type Change struct {
	Field  string `json:"field"`
	Stored string `json:"stored"`
	File   string `json:"file"`
	Value  any    `json:"-"` // the file's, as the API takes it
}

// ComponentName names it in the OpenAPI document.
func (Change) ComponentName() string { return "ImportChange" }

// Key is the field's name in the API.
func (c Change) Key() string {
	if c.Field == "template" {
		return "template_id"
	}
	return c.Field
}

// What a link is given once, and the switches, whose times do not count.
var notCompared = setOf("slug", "short_url", "app", "referrer_customer_id", "disabled_at", "archived_at")

// Omit has the row say nothing of a field.
func (r *Row) Omit(field string) { r.stated &^= setOf(field) }

// Against returns how the row differs from a link, in the fields that it states.
// Its TemplateID must be an id.
func (r *Row) Against(stored links.Link) (changes []Change) {
	here, there := &draft{Link: stored}, &draft{Link: r.Link}
	stated := r.complete(&there.Link, &stored)
	for i := range allFields {
		f := &allFields[i]
		if stated&^notCompared&(1<<i) != 0 && f.is(setting) && !f.same(here, there) {
			changes = append(changes, Change{f.name, f.write(here), f.write(there), f.in(there)})
		}
	}
	compareSwitch := func(name string, was, is bool) {
		if stated.has(name, name+"_at") && was != is {
			changes = append(changes, Change{name, strconv.FormatBool(was), strconv.FormatBool(is), is})
		}
	}
	compareSwitch("disabled", stored.DisabledAt != 0, r.Link.DisabledAt != 0)
	compareSwitch("archived", stored.ArchivedAt != 0, r.Link.ArchivedAt != 0)
	return changes
}

// complete returns the settings that the row's columns stand for, and makes wanted hold their values.
func (r *Row) complete(wanted, stored *links.Link) fieldSet {
	stated := r.stated
	state := func(when bool, names ...string) {
		if when {
			stated |= setOf(names...)
		}
	}
	state(stated.has("canonical_url"), "target")
	state(stated.has("deep_link_path"), "ios_deep_link_path", "android_deep_link_path")
	// A rule for each leaves no phone to the link's own address, which may have been set here.
	ruleForEach := r.hasRule("iOS") && r.hasRule("Android")
	state(stated.has("ios_url") && stated.has("android_url") && !ruleForEach, "redirect_url")
	if stated.has("ios_url", "ipad_url", "android_url") && !stated.has("routing_rules") {
		wanted.RoutingRules = r.mergeRules(stored.RoutingRules)
		state(true, "routing_rules")
	}
	if stated.has("routing_rules") && len(wanted.RoutingRules) > 0 {
		wanted.RoutingRules = slices.Clone(wanted.RoutingRules)
		wanted.KeepRuleNames(stored)
	}
	if !stated.has("disabled", "disabled_at") {
		stated &^= setOf("disabled_reason")
	}

	// What only came with the destination follows it, unless it has been edited since.
	if r.format != Tapline && stated.has("target") {
		implied := impliedBy(stored.Target, r.format)
		follows := func(was, given storage.Text) bool { return was != "" && was == given }
		state(follows(stored.RedirectURL, implied.RedirectURL), "redirect_url")
		state(follows(stored.IOSDeepLinkPath, implied.IOSDeepLinkPath), "ios_deep_link_path")
		state(follows(stored.AndroidDeepLinkPath, implied.AndroidDeepLinkPath), "android_deep_link_path")
		if wanted.FallbackURL == "" && follows(stored.FallbackURL, stored.Target) {
			wanted.FallbackURL = wanted.Target
			state(true, "fallback_url")
		}
	}
	// Saving a new address for computers turns their QR page off.
	state(stated.has("fallback_url") && wanted.FallbackURL != "" && wanted.FallbackURL != stored.FallbackURL, "desktop_qr")
	return stated
}

func (r *Row) hasRule(name string) bool {
	return slices.ContainsFunc(r.Link.RoutingRules, func(rule links.Rule) bool { return rule.Name == name })
}

// mergeRules replaces the rules that the file's platform columns made, and keeps the others.
func (r *Row) mergeRules(stored []links.Rule) (merged []links.Rule) {
	added := slices.Clone(r.Link.RoutingRules)
	for _, rule := range stored {
		platform := strings.ToLower(rule.Name)
		i := slices.IndexFunc(added, func(other links.Rule) bool { return other.Name == rule.Name })
		switch {
		case i >= 0:
			rule.RedirectURL = added[i].RedirectURL
			merged, added = append(merged, rule), slices.Delete(added, i, i+1)
		case !r.stated.has(platform+"_url") || !slices.Equal(rule.Platforms, []string{platform}):
			merged = append(merged, rule)
		}
	}
	// An iPad meets the rule for iOS too.
	if len(added) > 0 && added[0].Name == "iPad" {
		return slices.Concat(added[:1], merged, added[1:])
	}
	return append(merged, added...)
}

// same overlooks what a file cannot keep: the kind of a line break, and how accents and JSON are spelt.
func (f *field) same(stored, file *draft) bool {
	switch was := f.in(stored).(type) {
	case *storage.Text:
		is := string(*f.in(file).(*storage.Text))
		if string(*was) == is {
			return true
		} else if f.is(oneLine) {
			return norm.NFC.String(table.OneLine(string(*was))) == norm.NFC.String(is)
		}
		return table.PlainLineEnds(string(*was)) == is
	case *storage.JSON, *[]links.Rule:
		return reflect.DeepEqual(was, f.in(file)) || reflect.DeepEqual(parsed(f.write(stored)), parsed(f.write(file)))
	}
	return reflect.DeepEqual(f.in(stored), f.in(file)) || f.write(stored) == f.write(file)
}

func parsed(text string) (value any) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // an empty field stays nil
	return value
}
