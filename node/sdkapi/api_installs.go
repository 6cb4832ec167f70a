package sdkapi

import (
	"net/http"
	"slices"
	"time"

	"tapline/node/decisions/attribution"
	"tapline/node/frame/api"
	"tapline/node/frame/core"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/frame/visitor"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// A tap younger than tapInFlight is waited for, up to tapPatience.
const (
	tapInFlight = 5 * time.Second
	tapPatience = time.Second
	tapPoll     = 5 * time.Millisecond
)

type clipboard struct {
	ClipboardURL string `json:"clipboard_url" cut:"2048"`
}

type installRequest struct {
	installs.Launch
	installs.AdIdentifier
	clipboard
}

type claimRequest struct {
	Source storage.Text `json:"claim_source"`
	installs.Signals
	clipboard
}

// ClaimVerdict is a verdict, and what a claim did to it.
type ClaimVerdict struct {
	Verdict
	attribution.ClaimResult
}

// Attribution is a stored verdict, and the newest open of its device.
type Attribution struct {
	Verdict
	LastOpen *LastOpen `json:"last_open"`
}

// LastOpen is the last time that a link opened the app.
type LastOpen struct {
	Username string       `json:"username"`
	Slug     string       `json:"slug"`
	ClickID  storage.Text `json:"click_id"`
	OpenedAt storage.Time `json:"opened_at"`
}

func (s *Service) install(call *api.Call) (any, error) {
	request := api.ReadReport[installRequest](call)
	if request.Metadata != boundedMetadata(request.Metadata) {
		request.Metadata = ""
		call.Warn("metadata", "is over 32 KiB or nested more than 100 deep, and was dropped")
	}
	clockOf(call).correctSignals(&request.Signals)
	pasted := attribution.ReadPasted(s.hosts, call.Account.Username, request.ClipboardURL)
	s.awaitTap(call, request.Signals, pasted)
	network, standing := s.visitors.Visit(call.Request.Request, call.Received)
	outcome, err := s.ingest.Install(call.Context(), ingest.Launch{
		AccountID: call.Account.ID, Received: call.Received, Network: network, Proxied: standing != visitor.Own,
		SDKName: call.SDK.Name, SDKVersion: call.SDK.Version,
		Report: request.Launch, Pasted: pasted, Ad: request.AdIdentifier,
	})
	if err != nil {
		return nil, err
	}
	return s.verdictOf(call, outcome)
}

func (s *Service) claim(call *api.Call) (any, error) {
	request := api.ReadReport[claimRequest](call)
	clockOf(call).correctSignals(&request.Signals)
	if request.Source != "" && !slices.Contains(attribution.ClaimSources, string(request.Source)) {
		return nil, refusal.InvalidField("claim_source", "must be late_referrer, paste_control or clipboard")
	}
	pasted := attribution.ReadPasted(s.hosts, call.Account.Username, request.ClipboardURL)
	s.awaitTap(call, request.Signals, pasted)
	outcome, err := s.ingest.Claim(call.Context(), ingest.Claim{
		AccountID: call.Account.ID, InstallID: call.Param("id"), Received: call.Received,
		Source: request.Source, Report: request.Signals, Pasted: pasted,
	})
	if err != nil {
		return nil, err
	}
	verdict, err := s.verdictOf(call, outcome)
	return ClaimVerdict{verdict, outcome.Result}, err
}

// awaitTap gives a tap that another node answered a moment ago time to arrive.
// The install is credited either way, but only the tap has the deep link and
// the query, and the app asks for its verdict once.
func (s *Service) awaitTap(call *api.Call, report installs.Signals, pasted attribution.Mention) {
	if signals := attribution.Signals(call.Account.Username, report, pasted); len(signals) > 0 {
		_, _ = s.findTap(call, signals[0].ClickID) // the primary looks again
	}
}

// findTap returns the click that the cluster issued an id for, or nil. It waits for one that is on its way.
func (s *Service) findTap(call *api.Call, id string) (*clicks.Linked, error) {
	issued, ours := s.clickIDs.Verify(call.Account.ID, id)
	if !ours {
		return nil, nil
	}
	for deadline := time.Now().Add(tapPatience); ; time.Sleep(tapPoll) {
		click, err := storage.Optional(clicks.ByID(s.replica.DB.Reader(call.Context()), call.Account.ID, id))
		if click != nil || err != nil || call.Received.Sub(issued) > tapInFlight || time.Now().After(deadline) {
			return click, err
		}
	}
}

func (s *Service) verdictOf(call *api.Call, outcome ingest.Outcome) (Verdict, error) {
	install, err := core.Confirmed(call.Context(), s.replica, func(q storage.Querier) (installs.Install, error) {
		return installs.ByID(q, call.Account.ID, outcome.InstallID)
	})
	if err != nil {
		return Verdict{}, err
	}
	verdict, err := describeInstall(s.replica.DB.Reader(call.Context()), s.hosts, call.Account, install)
	if err != nil {
		return verdict, err
	}
	verdict.Replayed = outcome.Replayed
	noteInstall(call, &install)
	return verdict, nil
}

func (s *Service) attribution(call *api.Call) (any, error) {
	installID, deviceID := call.URL.Query().Get("install_id"), storage.Text(storage.Cut(call.URL.Query().Get("device_id"), 128))
	if installID == "" && deviceID == "" {
		return nil, refusal.InvalidFields("install_id", "or %s is required", "device_id")
	}
	install, err := storage.Optional(core.Confirmed(call.Context(), s.replica, func(q storage.Querier) (installs.Install, error) {
		if installID != "" {
			return installs.ByID(q, call.Account.ID, installID)
		}
		return installs.ByDevice(q, call.Account.ID, fields.Identifier(deviceID))
	}))
	switch {
	case err != nil:
		return nil, err
	case install == nil && installID == "":
		return nil, refusal.NotFound("No install found for this device")
	case install == nil:
		refused := refusal.New(http.StatusNotFound, "install_not_found", "Install not found")
		refused.Action = "reregister"
		return nil, refused
	}
	q := s.replica.DB.Reader(call.Context())
	var answer Attribution
	if answer.Verdict, err = describeInstall(q, s.hosts, call.Account, *install); err != nil {
		return nil, err
	}
	open, err := activity.LastOpen(q, call.Account.ID, install.DeviceID, storage.Text(install.ID))
	if open != nil {
		answer.LastOpen = &LastOpen{call.Account.Username, open.Slug, open.ClickID, open.CreatedAt}
	}
	return answer, err
}
