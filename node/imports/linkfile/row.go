package linkfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"tapline/node/decisions/routing"
	"tapline/node/frame/fields"
	"tapline/storage"
	"tapline/storage/exports/spreadsheet"
	"tapline/storage/links"
)

var totalsRow = regexp.MustCompile(`(?i)^(?:(?:sub|grand )?total[se]?|sum|summe|gesamt)$`)

// reading is one line as it is read.
type reading struct {
	draft
	warnings []string
}

func (r *reading) warn(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

func (f *File) read(line record, now storage.Time) (rows []Row) {
	var r reading
	err := f.readLine(&r, line)
	r.switchOn(now)
	slugs := r.slugs()
	if err == nil && len(line.cells) < len(f.Columns) && !r.leadsSomewhere() {
		err = fmt.Errorf("the row has %d of the header's %d cells, and no destination", len(line.cells), len(f.Columns))
	}
	if err == nil && !r.leadsSomewhere() && r.shortURL == "" && totalsRow.MatchString(slugs[0]) {
		err = errors.New("this looks like a row of totals, and has no destination")
	}
	if err != nil {
		return []Row{{Line: line.line, Link: links.Link{Slug: slugs[0]}, Err: err}}
	}
	for _, slug := range slugs {
		r.Slug = slug
		rows = append(rows, Row{Line: line.line, Link: r.Link, Warnings: r.warnings})
		r.ClickCount, r.ExternalID, r.warnings = 0, "", nil
	}
	return rows
}

// readLine reads the cells and the data of a bad line too, since either may
// hold the slug by which the line is reported.
func (f *File) readLine(r *reading, line record) error {
	badCell := f.readCells(r, line.cells)
	badData := r.readData(f.dates)
	switch {
	case line.err != nil:
		return line.err
	case badCell != nil:
		return badCell
	case badData != nil:
		return badData
	}
	return r.settle(f.Format)
}

func (f *File) readCells(r *reading, cells []string) error {
	if len(cells) > len(f.Columns) && filled(cells[len(f.Columns):]) > 0 {
		return fmt.Errorf("the row has %d cells and the header %d; put quotes around a cell that holds %q",
			len(cells), len(f.Columns), f.separator)
	}
	for i, cell := range cells {
		if cell == "" || f.fields[i] == nil {
			continue
		}
		err := f.fields[i].read(&r.draft, spreadsheet.Unguard(cell), f.dates)
		if err != nil && f.fields[i].kind == note {
			r.warn("%s is dropped where it %v", f.Columns[i].Header, err)
		} else if err != nil {
			return fmt.Errorf("%s %q %w", f.Columns[i].Header, storage.Cut(cell, 60), err)
		}
	}
	return nil
}

// readData reads Branch's link data: the keys that it defines are fields, and
// the app's own become metadata.
func (r *reading) readData(order DateOrder) error {
	if r.data == "" {
		return nil
	}
	data, err := fields.Parse([]byte(r.data))
	if err != nil {
		return errors.New("data is not a JSON object")
	}
	isAppsOwn := func(key string) bool { return strings.IndexAny(key, "$~+") != 0 }
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(data)), isAppsOwn)
	for _, column := range mapColumns(keys[:min(len(keys), maxColumns)], Branch, nil) {
		value := string(data[column.Header])
		_ = json.Unmarshal(data[column.Header], &value) // anything but a string stays JSON
		if !data.Has(column.Header) {
			continue
		} else if column.Field == "" {
			r.warn("%s in data is dropped", storage.Cut(column.Header, 60))
		} else if err := fieldNamed(column.Field).read(&r.draft, strings.TrimSpace(value), order); err != nil {
			return fmt.Errorf("%s in data %w", column.Header, err)
		}
	}
	maps.DeleteFunc(data, func(key string, _ json.RawMessage) bool { return !isAppsOwn(key) })
	if len(data) > 0 && r.Metadata == "" {
		own, err := json.Marshal(data)
		r.Metadata = storage.JSON(own)
		return err
	}
	return nil
}

// settle makes the link lead where it did at its old service.
func (r *reading) settle(format Format) error {
	if len(r.customURL) > fields.MaxURLLength {
		return fmt.Errorf("custom_url must be at most %d bytes", fields.MaxURLLength)
	}
	if r.Target == "" && (format == Firebase || format == Bitly) {
		return errors.New("the row has no destination")
	}
	switch format {
	case Firebase:
		r.path = cmp.Or(r.path, storage.Text(routing.FirebaseRoute(string(r.Target))))
		r.FallbackURL = cmp.Or(r.FallbackURL, r.Target)
	case Bitly:
		r.RedirectURL, r.FallbackURL = cmp.Or(r.RedirectURL, r.Target), cmp.Or(r.FallbackURL, r.Target)
	case Branch:
		r.FallbackURL = cmp.Or(r.FallbackURL, r.Target)
	case Tapline:
	}
	if format != Tapline {
		r.fit()
	}
	r.IOSDeepLinkPath, r.AndroidDeepLinkPath = cmp.Or(r.IOSDeepLinkPath, r.path), cmp.Or(r.AndroidDeepLinkPath, r.path)
	err := r.routePlatforms()
	if !r.leadsSomewhere() && r.ReferrerCustomerID == "" {
		r.warn("there is no destination, so the link leads to its app")
	}
	return err
}

// switchOn is for a link that a file calls paused or archived without saying since when.
func (r *reading) switchOn(now storage.Time) {
	if r.disabled != nil && *r.disabled {
		r.DisabledAt = cmp.Or(r.DisabledAt, now)
	}
	if r.archived != nil && *r.archived {
		r.ArchivedAt = cmp.Or(r.ArchivedAt, now)
	}
}

// fit keeps a printed link alive when only its trimmings are past Tapline's limits.
func (r *reading) fit() {
	cut := func(name string, text *storage.Text, limit int) {
		*text = storage.Text(strings.Join(strings.Fields(string(*text)), " "))
		if utf8.RuneCountInString(string(*text)) > limit {
			*text = storage.Text(storage.Cut(string(*text), limit))
			r.warn("%s is cut to %d characters", name, limit)
		}
	}
	cut("og_title", &r.OGTitle, 150)
	cut("og_description", &r.OGDescription, 150)
	cut("label", &r.Label, 255)
	if r.OGImageURL != "" && routing.WebHost(string(r.OGImageURL)) == "" {
		r.OGImageURL = ""
		r.warn("og_image_url is dropped where it is not an http or https URL")
	}
	if strings.Contains(string(r.path), "://") && routing.WebHost(string(r.path)) != "" {
		r.path = storage.Text(routing.FirebaseRoute(string(r.path)))
	}
	if _, ok := routing.CleanRoute(string(r.path)); !ok {
		r.path = ""
		r.warn("the deep-link path is dropped where it is over 512 characters or is no route")
	}
}

// routePlatforms turns the fallbacks of single platforms into rules.
func (r *reading) routePlatforms() error {
	var check fields.Check
	check.URL("ios_url", &r.iosURL)
	check.URL("ipad_url", &r.ipadURL)
	check.URL("android_url", &r.androidURL)
	rule := func(name string, url, otherwise storage.Text) {
		if url != "" && url != otherwise {
			r.RoutingRules = append(r.RoutingRules, links.Rule{
				Name: name, Platforms: []string{strings.ToLower(name)}, RedirectURL: url,
			})
		}
	}
	if r.iosURL == r.androidURL {
		r.RedirectURL = cmp.Or(r.iosURL, r.RedirectURL)
	}
	rule("iPad", r.ipadURL, cmp.Or(r.iosURL, r.RedirectURL))
	rule("iOS", r.iosURL, r.RedirectURL)
	rule("Android", r.androidURL, r.RedirectURL)
	return check.Err()
}

func (r *reading) leadsSomewhere() bool {
	destination := cmp.Or(r.Target, r.RedirectURL, r.FallbackURL, r.TemplateID,
		r.IOSDeepLinkPath, r.AndroidDeepLinkPath)
	return destination != "" || len(r.RoutingRules) > 0
}
