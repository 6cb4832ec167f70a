package links

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"tapline/node/decisions/routing"
	"tapline/node/frame/fields"
	"tapline/storage"
	"tapline/storage/links"
)

const maxRules = 20

var (
	ruleKeys = strings.Fields(`name platforms countries languages percent starts_at ends_at
		target redirect_url fallback_url ios_deep_link_path android_deep_link_path metadata`)
	ruleNameShape = regexp.MustCompile(`^[\pL\pM\pN ._:-]+$`) // with a count, it would compile to 3 MB
	platformShape = regexp.MustCompile(`^(` + strings.Join(routing.RulePlatforms, "|") + `)$`)
	countryShape  = regexp.MustCompile(`^[A-Z]{2}$`)
	languageShape = regexp.MustCompile(`^[a-z]{2,3}$`)
)

// checkRuleKeys refuses unknown keys, since a misspelt condition would send
// everyone to the rule's destination.
func checkRuleKeys(check *fields.Check, sent json.RawMessage) {
	var rules [maxRules]fields.Object
	_ = json.Unmarshal(sent, &rules) // a wrong type, or a longer list, has been reported
	for i, rule := range rules {
		for _, key := range slices.Sorted(maps.Keys(rule)) {
			if !slices.Contains(ruleKeys, key) {
				check.Fail(rulePath(i), fmt.Sprintf("has the unknown key %q", storage.Cut(key, 64)))
				return
			}
		}
	}
}

// rulePath is how a refusal names one of a link's rules.
func rulePath(index int) string { return fmt.Sprintf("routing_rules[%d]", index) }

// checkRules returns the rules tidied, and nil for none.
func checkRules(check *fields.Check, rules []links.Rule) []links.Rule {
	if len(rules) > maxRules {
		check.Fail("routing_rules", fmt.Sprintf("must hold at most %d rules", maxRules))
	}
	if len(rules) == 0 || len(rules) > maxRules {
		return nil
	}
	shares, metadata := 0, 0
	for i := range rules {
		rule, field := &rules[i], rulePath(i)
		check.Text(field+".name", (*storage.Text)(&rule.Name), links.MaxRuleName)
		check.Pattern(field+".name", (*storage.Text)(&rule.Name), ruleNameShape, "letters, digits, spaces and ._:-")
		checkConditions(check, field, rule)
		checkOverrides(check, field, rule)
		metadata += metadataBytes(rule.Metadata)
		if rule.Percent != nil {
			shares += *rule.Percent
		}
	}
	if shares > 100 {
		check.FailNaming("routing_rules", "must have %s values that add up to at most 100", "percent")
	}
	if metadata > maxRulesMetadataBytes {
		check.Fail("routing_rules", fmt.Sprintf("must hold at most %d bytes of metadata in all", maxRulesMetadataBytes))
	}
	return rules
}

func checkConditions(check *fields.Check, field string, rule *links.Rule) {
	var ok bool
	if rule.Platforms, ok = fields.TidyList(rule.Platforms, strings.ToLower, platformShape); !ok {
		check.Fail(field+".platforms", "must be ios, ipad, android or desktop")
	}
	if rule.Countries, ok = fields.TidyList(rule.Countries, links.Country, countryShape); !ok {
		check.Fail(field+".countries", "must be two-letter codes such as DE")
	}
	if rule.Languages, ok = fields.TidyList(rule.Languages, links.Language, languageShape); !ok {
		check.Fail(field+".languages", "must be primary tags such as de, with no region")
	}
	listed := len(rule.Platforms) + len(rule.Countries) + len(rule.Languages)
	switch {
	case rule.Percent != nil && (*rule.Percent < 1 || *rule.Percent > 100):
		check.Fail(field+".percent", "must be from 1 to 100")
	case rule.StartsAt != 0 && rule.EndsAt != 0 && rule.EndsAt <= rule.StartsAt:
		check.FailNaming(field+".ends_at", "must be after %s", "starts_at")
	case listed == 0 && rule.Percent == nil && rule.StartsAt == 0 && rule.EndsAt == 0:
		check.FailNaming(field, "needs a condition: %s, %s, %s, %s, %s or %s",
			"platforms", "countries", "languages", "percent", "starts_at", "ends_at")
	}
}

func checkOverrides(check *fields.Check, field string, rule *links.Rule) {
	check.Destination(field+".target", &rule.Target)
	check.Destination(field+".redirect_url", &rule.RedirectURL)
	check.Destination(field+".fallback_url", &rule.FallbackURL)
	check.Route(field+".ios_deep_link_path", &rule.IOSDeepLinkPath)
	check.Route(field+".android_deep_link_path", &rule.AndroidDeepLinkPath)
	checkMetadata(check, field+".metadata", rule.Metadata)
	texts := rule.Target + rule.RedirectURL + rule.FallbackURL + rule.IOSDeepLinkPath + rule.AndroidDeepLinkPath
	if texts == "" && rule.Metadata == "" {
		check.FailNaming(field, "needs an override: %s, %s, %s, %s, %s or %s",
			"target", "redirect_url", "fallback_url", "ios_deep_link_path", "android_deep_link_path", "metadata")
	}
}
