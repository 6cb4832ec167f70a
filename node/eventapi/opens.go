package eventapi

import (
	"tapline/node/activity"
	"tapline/node/api"
	"tapline/node/clickid"
	"tapline/node/core"
	"tapline/node/fields"
	"tapline/node/refusal"
	"tapline/storage"
	"tapline/storage/devicedays"
	"tapline/storage/links"
	"tapline/storage/opens"
)

// Acknowledgement says that a report is on this node's disk.
type Acknowledgement struct {
	OK bool `json:"ok"`
}

// PingRequest is the body of a ping.
type PingRequest struct {
	DeviceID   storage.Text `json:"device_id" cut:"128"`
	AppVersion storage.Text `json:"app_version" cut:"64"`
	OS         storage.Text `json:"os" cut:"32"`
}

// OpenRequest is the body of an open.
type OpenRequest struct {
	Slug      string       `json:"slug" cut:"128"`
	ClickID   storage.Text `json:"click_id"`
	InstallID storage.Text `json:"install_id" cut:"64"`
	PingRequest
}

func (h handlers) ping(call *api.Call) (any, error) {
	sent := fields.Lenient[PingRequest](call.Fields)
	if sent.DeviceID == "" {
		return nil, refusal.InvalidField("device_id", "is required")
	}
	return Acknowledgement{true}, activity.Pings.AppendSynced(h.Outbox, &devicedays.Ping{
		AccountID: call.Account.ID, Received: call.Received, DeviceID: sent.DeviceID, AppVersion: sent.AppVersion, OS: sent.OS,
	})
}

func (h handlers) open(call *api.Call) (any, error) {
	sent := fields.Lenient[OpenRequest](call.Fields)
	if sent.Slug == "" {
		return nil, refusal.InvalidField("slug", "is required")
	}
	link, err := core.LiveLink(call.Context(), h.Core, sent.Slug, func(q storage.Querier, slug string) (links.Link, error) {
		return links.ByTypedSlug(q, call.Account.ID, slug)
	})
	if err != nil {
		return nil, err
	}
	return Acknowledgement{true}, activity.Opens.AppendSynced(h.Outbox, &opens.Open{
		ID: storage.NewID(), AccountID: call.Account.ID, CreatedAt: call.Received, LinkSeq: link.Seq, Slug: link.Slug,
		ClickID: ifClickID(sent.ClickID), DeviceID: sent.DeviceID, InstallID: sent.InstallID,
		AppVersion: sent.AppVersion, OS: sent.OS, IPHash: call.Network().IPHash,
	})
}

func ifClickID(id storage.Text) storage.Text {
	if !clickid.HasShape(string(id)) {
		return ""
	}
	return id
}
