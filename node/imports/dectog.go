package imports

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"tapline/node/decisions/routing"
	"tapline/node/decisions/spelling"
	"tapline/node/frame/admin"
	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/imports/linkfile"
	"tapline/node/links"
	"tapline/storage"
	"tapline/storage/accounts"
	storedlinks "tapline/storage/links"
)

// Source is an account at a running DecTog or AdTo, or at another Tapline.
type Source struct {
	URL string
	Key string // its account key
}

// Moved is what one run brought over. The tally is of links.
type Moved struct {
	Apps      int `json:"apps"`
	Templates int `json:"templates"`
	Tally
	History []Copied `json:"history"`
}

// move is one run.
type move struct {
	*intake
	client  client
	account accounts.Account
	known   map[string]bool // slugs that need no asking about
	// Whether an app or a template has a fallback_url, by both ids.
	inheritsFallback map[[2]storage.Text]bool
	appShowsQR       map[storage.Text]bool // AdTo's desktop_qr, by the id there. "" is the oldest app
	groups           map[string]string     // AdTo's names by their ids, once a link has needed them
}

// DecTog copies apps, templates, links and history. It can be run again at any
// time, and then goes on from where it was and picks up what is new.
func (im *Importer) DecTog(
	ctx context.Context, actor change.Actor, account accounts.Account, from Source,
) (moved Moved, err error) {
	address, err := url.Parse(from.URL)
	if err != nil || routing.WebHost(from.URL) == "" {
		return moved, refusal.Invalid("The source must be a URL such as https://api.dectog.example")
	}
	key := strings.TrimSpace(from.Key)
	if kind := spelling.KindOfKey(key); key == "" || kind == spelling.SDKKey || kind == spelling.SiteKey {
		return moved, refusal.Invalid("Reading the source needs its account key")
	}
	m := move{
		intake: im.newIntake(actor, strings.ToLower(address.Host)), account: account, known: map[string]bool{},
		inheritsFallback: map[[2]storage.Text]bool{}, appShowsQR: map[storage.Text]bool{},
		client: client{
			url: strings.TrimSuffix(strings.TrimRight(from.URL, "/"), "/api/v1"),
			key: key, clock: im.replica.Clock,
		},
	}
	if err := m.compareNames(ctx); err != nil {
		return moved, err
	}
	if m.apps, err = m.copyAll(ctx, "apps", im.commands.App); err != nil {
		return moved, err
	}
	if m.templates, err = m.copyAll(ctx, "link-templates", im.commands.Template); err != nil {
		return moved, err
	}
	if err := m.copyLinks(ctx); err != nil {
		return moved, err
	}
	added := map[string]int{}
	for _, s := range im.streams {
		copied, err := s(ctx, &m)
		if err != nil {
			return moved, fmt.Errorf("%w; what was copied stays, and another run goes on from there", err)
		}
		moved.History, added[copied.Kind] = append(moved.History, copied), copied.Added
	}
	moved.Apps, moved.Templates, moved.Tally = len(m.apps), len(m.templates), m.Tally
	return moved, im.audit(ctx, actor, "history.imported", added)
}

// compareNames warns if store referrers and printed paths name another account.
func (m *move) compareNames(ctx context.Context) error {
	var config struct{ Username string }
	if err := m.client.get(ctx, "sdk-config", nil, &config); err != nil && !isMissing(err) {
		return err
	}
	if config.Username != "" && config.Username != m.account.Username {
		m.warn(0, fmt.Sprintf("the account is called %q at the source, "+
			"so links and store referrers that hold that name will not find it here", config.Username))
	}
	return nil
}

// copyAll copies a list that not every DecTog offers, and returns the ids here by the ids there.
func (m *move) copyAll(
	ctx context.Context, path string, add core.Command[change.Change, string],
) (map[storage.Text]storage.Text, error) {
	ids := map[storage.Text]storage.Text{}
	err := eachPage(ctx, m.client, path, url.Values{}, func(list []fields.Object) error {
		for _, item := range list {
			var id string
			if json.Unmarshal(item["id"], &id) != nil || id == "" {
				return fmt.Errorf("one of the source's %s has no id", path)
			}
			if path == "apps" {
				m.noteQRPage(id, item)
			}
			here, err := add(ctx, change.Change{Actor: m.actor, Key: id, Fields: item})
			if refused, ok := errors.AsType[*refusal.Error](err); ok {
				m.Errors = append(m.Errors, Failure{Error: fmt.Sprintf("%s/%s: %s", path, id, refused.Message)})
			} else if ids[storage.Text(id)] = storage.Text(here); err != nil {
				return err
			}
		}
		return nil
	})
	if isMissing(err) {
		if path == "apps" || !spelling.IsAdToKey(m.client.key) { // AdTo has dropped its templates
			m.warn(0, "the source does not list its "+path+", so create them here")
		}
		return ids, nil
	}
	return ids, err
}

func (m *move) copyLinks(ctx context.Context) error {
	query := url.Values{"limit": {"200"}, "include_deleted": {"true"}}
	return eachPage(ctx, m.client, "links", query, func(list []json.RawMessage) error {
		for _, item := range list {
			if err := m.addLink(ctx, item, storedlinks.Permanent); err != nil {
				return err
			}
		}
		err := m.flush(ctx)
		admin.Progress(ctx, "links: %d new, %d here already", m.Created, m.Existing)
		return err
	})
}

func (m *move) addLink(ctx context.Context, item json.RawMessage, kind storedlinks.Kind) error {
	var l links.Link
	err := json.Unmarshal(item, &l)
	m.known[l.Slug] = true
	row := linkfile.Row{Err: err, Link: storedlinks.Link{
		ID: l.ID, Slug: l.Slug, Kind: cmp.Or(l.Type, kind), ClickCount: l.ClickCount, AppID: l.AppID,
		ReferrerCustomerID: l.ReferrerCustomerID, Settings: l.Settings,
		CreatedAt: l.CreatedAt, UpdatedAt: l.UpdatedAt, DisabledAt: l.DisabledAt,
		ArchivedAt: l.ArchivedAt, DeletedAt: l.DeletedAt, CreatedVia: l.CreatedVia,
	}}
	tags, err := m.notesAsTags(ctx, item)
	if err != nil {
		return err
	}
	row.Link.Tags = append(row.Link.Tags, tags...)
	if err := m.keepQRPage(m.importer.replica.DB.Reader(ctx), &row.Link, item); err != nil {
		return err
	}
	return m.add(ctx, row)
}

// fetchLinks asks for the links that history names and no list has shown:
// temporary ones, which have no list, and those made since it was read.
func (m *move) fetchLinks(ctx context.Context, slugs []string) error {
	slugs = slices.DeleteFunc(slugs, func(slug string) bool { return slug == "" || m.known[slug] })
	here, err := storedlinks.WithSlugs(m.importer.replica.DB.Reader(ctx), m.account.ID, slugs)
	if err != nil {
		return err
	}
	for _, slug := range slugs {
		if _, found := here[slug]; found || m.known[slug] {
			continue
		}
		var item json.RawMessage
		kind, err := storedlinks.Temporary, m.client.get(ctx, "temp-links/"+url.PathEscape(slug), nil, &item)
		if isMissing(err) {
			kind, err = storedlinks.Permanent, m.client.get(ctx, "links/"+url.PathEscape(slug), nil, &item)
		}
		if m.known[slug] = true; err == nil {
			err = m.addLink(ctx, item, kind)
		}
		if err != nil && !isMissing(err) {
			return err
		}
	}
	return m.flush(ctx)
}
