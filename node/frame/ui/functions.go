package ui

import (
	"cmp"
	"fmt"
	"html/template"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
	"golang.org/x/text/message"

	"tapline/storage"
)

var english = message.NewPrinter(language.English)

// functions can be used in every template.
var functions = template.FuncMap{
	"icon":        icon,
	"number":      Count,
	"percent":     Percent,
	"money":       Money,
	"amounts":     Amounts,
	"span":        span,
	"label":       label,
	"matchSource": func(source any) string { return MatchSourceName(fmt.Sprint(source)) },
	"model":       modelName,
	"decimal":     func(places int, n float64) string { return english.Sprintf("%.*f", places, n) },
	"date":        func(t storage.Time) template.HTML { return timeElement(t, "date", "2 Jan 2006") },
	"time":        func(t storage.Time) template.HTML { return timeElement(t, "time", "2 Jan 2006, 15:04 UTC") },
	"ago":         func(t storage.Time) template.HTML { return timeElement(t, "ago", "2 Jan 2006, 15:04 UTC") },
	"bare":        func(url any) string { return Bare(fmt.Sprint(url)) },
	"nth":         func(index int) int { return index + 1 },
	"country":     func(code any) string { return CountryName(fmt.Sprint(code)) },
	"initial":     func(name string) string { return strings.ToUpper(fmt.Sprintf("%.1s", name)) },
	"join":        strings.Join,
	"sentence":    sentence,
	"args":        arguments,
}

func icon(name string) template.HTML {
	symbol := frameAssets().path("icons.svg") + "#" + template.HTMLEscapeString(name)
	return template.HTML(`<svg class="icon" aria-hidden="true"><use href="` + symbol + `"/></svg>`)
}

// timeElement is in UTC until the script has put it in the browser's zone.
func timeElement(t storage.Time, style, layout string) template.HTML {
	if t == 0 {
		return `<span class="muted">Never</span>`
	}
	return template.HTML(fmt.Sprintf(`<time datetime="%s" data-style="%s">%s</time>`, t, style, t.UTC().Format(layout)))
}

// Bare returns a web URL without its scheme.
func Bare(url string) string {
	return strings.TrimPrefix(strings.TrimPrefix(url, "https://"), "http://")
}

// CountryName returns the English name for a two-letter code, or the code if it has none.
func CountryName(code string) string {
	if region, err := language.ParseRegion(code); err == nil && region.IsCountry() {
		return cmp.Or(display.English.Regions().Name(region), code)
	}
	return code
}

// CountryCode returns the code for a country's English name, or else the text in upper case.
func CountryCode(text string) string {
	for _, region := range language.Supported.Regions() {
		if region.IsCountry() && region == region.Canonicalize() && strings.EqualFold(CountryName(region.String()), text) {
			return region.String()
		}
	}
	return strings.ToUpper(text)
}

// sentence gives a message a capital and a full stop.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	if rest, _ := utf8.DecodeRuneInString(text[size:]); !unicode.IsUpper(rest) { // as in iOS
		first = unicode.ToUpper(first)
	}
	return string(first) + strings.TrimSuffix(text[size:], ".") + "."
}

// arguments passes named values to a component: args "Title" "No links" "Icon" "links".
func arguments(pairs ...any) map[string]any {
	named := map[string]any{}
	for i := 0; i+1 < len(pairs); i += 2 {
		named[fmt.Sprint(pairs[i])] = pairs[i+1]
	}
	return named
}

func label(name any) string { return Label(fmt.Sprint(name)) }

func modelName(maker, model any) string {
	return ModelName(fmt.Sprint(maker), fmt.Sprint(model))
}

func span(milliseconds int64) string {
	return Span(time.Duration(milliseconds) * time.Millisecond)
}
