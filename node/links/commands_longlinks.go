package links

import (
	"context"

	"tapline/node/decisions/routing"
	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/storage/links"
)

// longLinkLabels are those of the links that count an account's long links, by slug.
var longLinkLabels = map[string]string{
	routing.LongLinkSlug: "Firebase long links",
	links.BranchLongSlug: "Branch long links",
}

// AddLongLink creates the link that counts an account's long links of one kind.
func (c *Commands) AddLongLink(ctx context.Context, accountID int64, slug string) error {
	_, err := c.UpsertLink(ctx, change.Change{
		Actor:  change.Operator.In(accountID),
		Fields: fields.Object{"slug": []byte(`"` + slug + `"`), "label": []byte(`"` + longLinkLabels[slug] + `"`)},
	})
	return err
}
