package imports

import (
	"cmp"

	"tapline/node/decisions/routing"
	"tapline/node/frame/fields"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/links"
	"tapline/storage/privacy"
	"tapline/storage/retention"
)

type click struct {
	ID          string        `json:"id"`
	ClickedAt   storage.Time  `json:"clicked_at"`
	LinkSlug    storage.Text  `json:"link_slug"`
	LinkKind    links.Kind    `json:"link_kind"`
	Source      clicks.Source `json:"source"`
	Origin      storage.Text  `json:"origin"`
	DeviceType  storage.Text  `json:"device_type"`
	OS          storage.Text  `json:"os"`
	OSMajor     *int64        `json:"os_major"`
	Browser     storage.Text  `json:"browser"`
	DeviceModel storage.Text  `json:"device_model"`
	DeviceID    storage.Text  `json:"device_id"`
	Country     storage.Text  `json:"country"`
	Region      storage.Text  `json:"region"`
	City        storage.Text  `json:"city"`
	Lang        storage.Text  `json:"lang"`
	Referrer    storage.Text  `json:"referrer"`
	LinkParams  linkParams    `json:"link_params"`
	RoutingRule storage.Text  `json:"routing_rule"`
	CTA         storage.Text  `json:"cta"`
	CTAAt       storage.Time  `json:"cta_at"`
	BotScore    *int64        `json:"bot_score"`
	SDKName     storage.Text  `json:"sdk_name"`
	SDKVersion  storage.Text  `json:"sdk_version"`
	Metadata    storage.JSON  `json:"metadata"`
	links.UTM
}

type linkParams struct {
	clicks.LinkParams
	Query storage.JSON `json:"query"` // AdTo's, for an install that comes after the cut-over
}

func (c click) position() links.ImportPosition {
	return links.ImportPosition{Time: c.ClickedAt, ID: c.ID}
}
func (c click) slugs() []string { return []string{string(c.LinkSlug)} }
func (c click) people() privacy.Names {
	return privacy.Names{retention.Device: c.DeviceID, retention.Click: storage.Text(c.ID)}
}

func (c click) store(b *batch) (bool, error) {
	// An install that was reported here can have made a stand-in for the click, at another time.
	if standIn, err := storage.Optional(clicks.ByID(b.tx, b.accountID, c.ID)); standIn != nil || err != nil {
		return false, err
	}
	referrer := storage.Text(c.LinkParams.Referrer)
	if erased, err := privacy.ReferrerErased(b.tx, b.accountID, referrer, c.ClickedAt); err != nil {
		return false, err
	} else if erased {
		c.LinkParams.Referrer = ""
	}
	link, err := b.link(c.LinkSlug, c.LinkKind)
	stored := clicks.Click{
		Origin: c.Origin, Open: clicks.Open{DeviceID: fields.Identifier(c.DeviceID)},
		Reporter: clicks.Reporter{SDKName: c.SDKName, SDKVersion: c.SDKVersion, Metadata: c.Metadata},
		Tap: clicks.Tap{
			ID: c.ID, AccountID: b.accountID, ClickedAt: c.ClickedAt,
			LinkSeq: link.Seq, LinkSlug: link.Slug, LinkKind: link.Kind,
			Source: cmp.Or(c.Source, clicks.Web), DeviceType: c.DeviceType,
			OS: c.OS, OSMajor: c.OSMajor, Browser: c.Browser,
			DeviceModel: c.DeviceModel, Lang: c.Lang,
			Network:  clicks.Network{Country: c.Country, Region: c.Region, City: c.City},
			Referrer: c.Referrer, LinkParams: c.LinkParams.LinkParams, ForwardedQuery: routing.SharedQuery(c.LinkParams.Query),
			RoutingRule: c.RoutingRule, BotScore: c.BotScore, UTM: c.UTM,
		},
	}
	stored.CTA, stored.CTAAt = c.CTA, c.CTAAt
	b.clicks = append(b.clicks, stored)
	return true, err
}

type open struct {
	ID         string       `json:"id"`
	CreatedAt  storage.Time `json:"created_at"`
	Slug       storage.Text `json:"slug"`
	ClickID    storage.Text `json:"click_id"`
	DeviceID   storage.Text `json:"device_id"`
	InstallID  storage.Text `json:"install_id"`
	AppVersion storage.Text `json:"app_version"`
	OS         storage.Text `json:"os"`
}

func (o open) position() links.ImportPosition {
	return links.ImportPosition{Time: o.CreatedAt, ID: o.ID}
}
func (o open) slugs() []string { return []string{string(o.Slug)} }
func (o open) people() privacy.Names {
	return privacy.Names{retention.Device: o.DeviceID, retention.Install: o.InstallID}
}

func (o open) store(b *batch) (bool, error) {
	link, err := b.link(o.Slug, "")
	b.opens = append(b.opens, activity.Open{
		ID: o.ID, AccountID: b.accountID, CreatedAt: o.CreatedAt, LinkSeq: link.Seq, Slug: link.Slug,
		ClickID: o.ClickID, DeviceID: fields.Identifier(o.DeviceID), InstallID: o.InstallID,
		AppVersion: o.AppVersion, OS: o.OS,
	})
	return true, err
}
