package imports

import (
	"context"
	"encoding/json"
	"net/url"
	"strings"

	"tapline/storage"
)

const maxTagLength = 100

// notesAsTags returns the tags that stand for an AdTo link's groups and name. Those are private notes,
// and a label would reach the app with every click.
func (m *move) notesAsTags(ctx context.Context, item json.RawMessage) (tags []string, err error) {
	var notes struct {
		Name     string   `json:"name"`
		GroupIDs []string `json:"group_ids"`
	}
	_ = json.Unmarshal(item, &notes) // a link without them is whole
	if len(notes.GroupIDs) > 0 && m.groups == nil {
		if err := m.readGroups(ctx); err != nil {
			return nil, err
		}
	}
	for _, id := range notes.GroupIDs {
		tags = withTag(tags, m.groups[id])
	}
	return withTag(tags, notes.Name), nil
}

func (m *move) readGroups(ctx context.Context) error {
	type group struct{ ID, Name string }
	m.groups = map[string]string{}
	err := eachPage(ctx, m.client, "link-groups", url.Values{}, func(list []group) error {
		for _, g := range list {
			m.groups[g.ID] = g.Name
		}
		return nil
	})
	if isMissing(err) {
		m.warn(0, "the source does not list its link groups, so they are dropped")
		return nil
	}
	return err
}

// withTag adds a name as a tag, which can have no comma.
func withTag(tags []string, name string) []string {
	if name = strings.Join(strings.Fields(strings.ReplaceAll(name, ",", " ")), " "); name == "" {
		return tags
	}
	return append(tags, storage.Cut(name, maxTagLength))
}
