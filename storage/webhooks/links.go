package webhooks

import (
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/links"
)

// linkName has no URL until Delivery.WithLinkURL.
type linkName struct {
	Slug string `json:"slug"`
	URL  string `json:"url"`
}

type linkData struct {
	account
	Link      links.Shown `json:"link"`
	Permanent *bool       `json:"permanent,omitempty"`
}

// QueueLink queues LinkCreated or LinkUpdated, unless the link is temporary.
func QueueLink(tx *storage.Tx, event Event, link links.Link) error {
	return queueLink(tx, event, link, nil)
}

// QueueLinksCreated is QueueLink for an account's new links, less the deleted ones.
func QueueLinksCreated(tx *storage.Tx, accountID int64, created []links.Link) error {
	if a, err := audienceOf(tx, accountID, LinkCreated); a == nil {
		return err
	}
	for _, link := range created {
		if link.DeletedAt != 0 {
			continue
		} else if err := QueueLink(tx, LinkCreated, link); err != nil {
			return err
		}
	}
	return nil
}

// QueueLinkDeleted is QueueLink for LinkDeleted.
func QueueLinkDeleted(tx *storage.Tx, link links.Link, permanently bool) error {
	return queueLink(tx, LinkDeleted, link, &permanently)
}

func queueLink(tx *storage.Tx, event Event, link links.Link, permanently *bool) error {
	if link.Kind != links.Permanent {
		return nil
	}
	a, err := audienceOf(tx, link.AccountID, event)
	if a == nil {
		return err
	}
	return a.tell(tx, &link, named{ReferrerID: link.ReferrerCustomerID}, linkData{a.account(), link.Show(""), permanently})
}

type clickData struct {
	account
	Click clickFacts `json:"click"`
}

type clickFacts struct {
	ID         string        `json:"id"`
	Slug       string        `json:"slug"`
	LinkKind   links.Kind    `json:"link_kind"`
	Source     clicks.Source `json:"source"`
	DeviceType storage.Text  `json:"device_type"`
	OS         storage.Text  `json:"os"`
	Browser    storage.Text  `json:"browser"`
	Country    storage.Text  `json:"country"`
	Lang       storage.Text  `json:"lang"`
	Referrer   storage.Text  `json:"referrer"`
	IPHash     storage.Text  `json:"ip_hash"`
	links.UTM
	LinkParams *clicks.LinkParams `json:"link_params"`
	ClickedAt  storage.Time       `json:"clicked_at"`
}

// QueueClicks queues ClickRecorded for new clicks. It is on the path of taps,
// so it asks once for each account and once for each link.
func QueueClicks(tx *storage.Tx, list []clicks.Click) (err error) {
	audiences, appIDs := map[int64]*audience{}, map[int64]storage.Text{}
	var rows []queued
	for i := range list {
		click := &list[i]
		a, known := audiences[click.AccountID]
		if !known {
			if a, err = audienceOf(tx, click.AccountID, ClickRecorded); err != nil {
				return err
			}
			audiences[click.AccountID] = a
		}
		if a == nil {
			continue
		}
		if _, known := appIDs[click.LinkSeq]; !known {
			link, err := linkBySeq(tx, &click.LinkSeq)
			if err == nil {
				appIDs[click.LinkSeq], err = a.appOf(tx, link)
			}
			if err != nil {
				return err
			}
		}
		who := named{DeviceID: click.DeviceID, ClickID: storage.Text(click.ID), ReferrerID: storage.Text(click.LinkParams.Referrer)}
		more, err := a.deliveries(tx.Now(), appIDs[click.LinkSeq], who, clickData{a.account(), describeClick(&click.Tap)})
		if err != nil {
			return err
		}
		rows = append(rows, more...)
	}
	if len(rows) == 0 {
		return nil
	}
	return storage.InsertAll(tx, "webhook_deliveries", rows)
}

func describeClick(t *clicks.Tap) clickFacts {
	facts := clickFacts{
		ID: t.ID, Slug: t.LinkSlug, LinkKind: t.LinkKind, Source: t.Source, DeviceType: t.DeviceType, OS: t.OS, Browser: t.Browser,
		Country: t.Country, Lang: t.Lang, Referrer: t.Referrer, IPHash: hexOf(t.IPHash), UTM: t.UTM, ClickedAt: t.ClickedAt,
	}
	if t.LinkParams != (clicks.LinkParams{}) {
		facts.LinkParams = &t.LinkParams
	}
	return facts
}
