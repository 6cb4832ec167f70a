package sdkapi

import (
	"tapline/node/decisions/routing"
	"tapline/node/frame/api"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/frame/visitor"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/activity"
)

// Acknowledgement says that a report is on this node's disk.
type Acknowledgement struct {
	OK bool `json:"ok"`
}

// PingRequest is the body of a ping.
type PingRequest struct {
	DeviceID   storage.Text `json:"device_id" cut:"128" identifier:""`
	AppVersion storage.Text `json:"app_version" cut:"64"`
	OS         storage.Text `json:"os" cut:"32"`
}

// OpenRequest is the body of an open.
type OpenRequest struct {
	Slug      string       `json:"slug" cut:"128" openapi:"required"`
	ClickID   storage.Text `json:"click_id"`
	InstallID storage.Text `json:"install_id" cut:"64"`
	PingRequest
}

type pingedID struct {
	AsSent string `json:"device_id"`
}

func (s *Service) ping(call *api.Call) (any, error) {
	sent := api.ReadLeniently[PingRequest](call)
	if fields.Lenient[pingedID](call.Fields).AsSent == "" {
		return nil, refusal.InvalidField("device_id", "is required")
	}
	if sent.DeviceID == "" { // it was all zeros, and so there is no device to count
		return Acknowledgement{true}, nil
	}
	return Acknowledgement{true}, ingest.Pings.AppendSynced(s.outbox, &activity.Ping{
		AccountID: call.Account.ID, Received: call.Received,
		DeviceID: sent.DeviceID, AppVersion: sent.AppVersion, OS: sent.OS,
	})
}

func (s *Service) open(call *api.Call) (any, error) {
	sent := api.ReadLeniently[OpenRequest](call)
	if sent.Slug == "" {
		return nil, refusal.InvalidField("slug", "is required")
	}
	link, err := s.liveLink(call, sent.Slug)
	if err != nil {
		return nil, err
	}
	if err := ingest.Opens.AppendSynced(s.outbox, new(sent.row(call, link))); err != nil {
		return nil, err
	}
	noteOpen(call, link, sent.OS)
	return Acknowledgement{true}, nil
}

func (r *OpenRequest) row(call *api.Call, link *routing.Link) activity.Open {
	return activity.Open{
		ID: storage.NewID(), AccountID: call.Account.ID, CreatedAt: call.Received, LinkSeq: link.Seq, Slug: link.Slug,
		ClickID: ifClickID(r.ClickID), DeviceID: r.DeviceID, InstallID: r.InstallID,
		AppVersion: r.AppVersion, OS: r.OS, IPHash: call.Network().IPHash,
	}
}

func ifClickID(id storage.Text) storage.Text {
	if !visitor.LooksLikeClickID(string(id)) {
		return ""
	}
	return id
}
