package imports

import (
	"context"
	"io"

	"tapline/node/frame/change"
	"tapline/node/imports/linkfile"
	"tapline/storage"
	"tapline/storage/accounts"
	storedlinks "tapline/storage/links"
)

const exportPage = 1000 // links

// Export writes an account's permanent links that are not deleted, newest first.
func (im *Importer) Export(ctx context.Context, actor change.Actor, account accounts.Account, to io.Writer) error {
	if err := im.audit(ctx, actor, "links.exported", struct{}{}); err != nil {
		return err
	}
	q := im.replica.DB.Reader(ctx)
	appNames, templateNames, err := namesInFile(q, account.ID)
	if err != nil {
		return err
	}
	w, err := linkfile.NewWriter(to)
	if err != nil {
		return err
	}
	for page := (storedlinks.Page{AccountID: account.ID, Limit: exportPage}); ; {
		list, err := storedlinks.List(&storage.Portion{Of: q}, page)
		if err != nil {
			return err
		}
		if len(list) == 0 {
			return w.Flush()
		}
		for _, link := range list {
			link.AppID, link.TemplateID = appNames[link.AppID], templateNames[link.TemplateID]
			if err := w.Write(link, im.hosts.LinkURL(account, link.Slug)); err != nil {
				return err
			}
			page.BeforeTime, page.BeforeID = link.CreatedAt, link.ID
		}
	}
}
