package sdkapi

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"tapline/node/frame/api"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/activity"
	"tapline/storage/installs"
)

const maxEvents = 100

// BatchRequest is the body of a batch.
type BatchRequest struct {
	Sender
	Events []EventRequest `json:"events" openapi:"required"`
}

// Sender is the device that a batch comes from.
type Sender struct {
	DeviceID  storage.Text `json:"device_id" cut:"128" identifier:""`
	InstallID storage.Text `json:"install_id" cut:"64"`
}

// Receipt says what became of a batch. Code and Action tell an SDK that its
// install is unknown.
type Receipt struct {
	Accepted   int `json:"accepted"`
	Duplicates int `json:"duplicates"`
	Faults
	Code   string `json:"code,omitempty"`
	Action string `json:"action,omitempty"`
}

// Faults names events by their places in the batch.
type Faults struct {
	Rejected        []refusal.Item `json:"rejected"`
	MetadataDropped []int          `json:"metadata_dropped,omitempty"` // stored without it
}

func (s *Service) events(call *api.Call) (any, error) {
	batch, faults, err := s.readBatch(call)
	if err != nil {
		return nil, err
	}
	if call.Impatient {
		return Receipt{Faults: faults}, s.keep(call, &batch)
	}
	ctx := call.Context()
	if !call.Key.IsPublic() || slices.ContainsFunc(batch.Items, isConversion) {
		err = s.commit(ctx, &batch)
	} else {
		err = ingest.Batches.AppendSynced(s.outbox, &batch)
	}
	if err != nil {
		return nil, err
	}
	receipt, done := Receipt{Faults: faults}, call.TakeTurn()
	receipt.Duplicates, err = countDuplicates(s.replica.DB.Reader(ctx), batch)
	if done(); err != nil {
		return nil, err
	}
	receipt.Accepted = len(batch.Items) - receipt.Duplicates
	install, unknown := s.installOf(ctx, batch)
	if unknown {
		receipt.Code, receipt.Action = "install_not_found", "reregister"
	}
	noteEvents(call, batch.Items, &install)
	if len(faults.Rejected) > 0 && call.Key.Kind == accounts.SDKKey {
		call.NoteRefusal(errEventsRejected)
	}
	return receipt, nil
}

// keep asks nothing of the primary, even for a purchase: its client would drop it after a 503, and reads no receipt.
func (s *Service) keep(call *api.Call, batch *ingest.Batch) error {
	if err := ingest.Batches.AppendSynced(s.outbox, batch); err != nil {
		return err
	}
	// The batch is safe, and the install only names the app to tick.
	install, _ := installs.ByID(s.replica.DB.Reader(call.Context()), batch.AccountID, string(batch.InstallID))
	noteEvents(call, batch.Items, &install)
	return nil
}

// commit returns once a batch is on a quorum of disks. It looks for a primary
// first: a batch that was appended is stored even after a 503, and its sender's
// retry would double any event that has no id.
func (s *Service) commit(ctx context.Context, batch *ingest.Batch) error {
	if err := s.replica.Cluster.CatchUp(ctx); err != nil {
		return err
	}
	return ingest.Batches.Commit(ctx, s.replica.Cluster, batch)
}

// installOf says unknown only beyond doubt: a wrong yes makes a second install,
// and a later batch can bring the news.
func (s *Service) installOf(ctx context.Context, batch ingest.Batch) (install installs.Install, unknown bool) {
	missing := func() bool {
		var err error
		install, err = installs.ByID(s.replica.DB.Reader(ctx), batch.AccountID, string(batch.InstallID))
		return errors.Is(err, storage.ErrNotFound)
	}
	unknown = batch.InstallID != "" && missing() && s.replica.Cluster.TryCatchUp(ctx) == nil && missing()
	return install, unknown
}

func (s *Service) readBatch(call *api.Call) (ingest.Batch, Faults, error) {
	defer call.TakeTurn()()
	sender := api.ReadLeniently[Sender](call)
	batch := ingest.Batch{
		AccountID: call.Account.ID, Received: call.Received, DeviceID: sender.DeviceID, InstallID: sender.InstallID,
		IPRaw: call.Network().IPRaw, SDKName: call.SDK.Name, SDKVersion: call.SDK.Version,
	}
	if !call.Key.IsPublic() {
		batch.ReportedBy = activity.ReportedByServer
	}
	signed := &storeKit{Service: s, ctx: call.Context(), accountID: call.Account.ID}
	read := func(raw json.RawMessage, dropped fields.Dropped) (ingest.Item, error) {
		return readEvent(raw, storage.Text(call.Account.Currency), dropped)
	}
	items, faults, err := batchReader{most: maxEvents, read: read, confirm: signed.confirm}.items(call)
	if signed.failure != nil {
		return batch, Faults{}, signed.failure
	}
	clock := clockOf(call)
	for i := range items {
		clock.correctEvent(&items[i])
	}
	batch.Items = items
	return batch, faults, err
}
