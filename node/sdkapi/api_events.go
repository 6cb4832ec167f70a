package sdkapi

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"tapline/node/frame/api"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/activity"
	"tapline/storage/installs"
	"tapline/storage/reports"
)

const maxEvents = 100

// BatchRequest is the body of a batch.
type BatchRequest struct {
	Sender
	Events []EventRequest `json:"events"`
}

// Sender is the device that a batch comes from.
type Sender struct {
	DeviceID  storage.Text `json:"device_id" cut:"128"`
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
	ctx := call.Context()
	isConversion := func(item ingest.Item) bool { return item.Report.Type == activity.Conversion }
	if call.Key.Kind == accounts.AccountKey || slices.ContainsFunc(batch.Items, isConversion) {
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
	if s.installIsUnknown(ctx, batch) {
		receipt.Code, receipt.Action = "install_not_found", "reregister"
	}
	return receipt, nil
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

// installIsUnknown is false in any doubt: a wrong yes makes a second install,
// and a later batch can bring the news.
func (s *Service) installIsUnknown(ctx context.Context, batch ingest.Batch) bool {
	missing := func() bool {
		_, err := installs.ByID(s.replica.DB.Reader(ctx), batch.AccountID, string(batch.InstallID))
		return errors.Is(err, storage.ErrNotFound)
	}
	return batch.InstallID != "" && missing() && s.replica.Cluster.TryCatchUp(ctx) == nil && missing()
}

func (s *Service) readBatch(call *api.Call) (ingest.Batch, Faults, error) {
	defer call.TakeTurn()()
	sender := fields.Lenient[Sender](call.Fields)
	batch := ingest.Batch{
		AccountID: call.Account.ID, Received: call.Received, DeviceID: sender.DeviceID, InstallID: sender.InstallID,
		IPRaw: call.Network().IPRaw, SDKName: call.SDK.Name, SDKVersion: call.SDK.Version,
	}
	// An array drops what does not fit, so a huge list costs no memory.
	var list [maxEvents + 1]json.RawMessage
	if json.Unmarshal(call.Fields["events"], &list) != nil || list[0] == nil {
		return batch, Faults{}, refusal.InvalidField("events", "must be a list of 1 to %d events", maxEvents)
	}
	if list[maxEvents] != nil {
		return batch, Faults{}, refusal.OfField(http.StatusRequestEntityTooLarge, "payload_too_large", "events",
			fmt.Sprintf("batch exceeds %d items", maxEvents))
	}
	rejected, signed := []refusal.Item{}, &storeKit{Service: s, ctx: call.Context(), accountID: call.Account.ID}
	var room metadataRoom
	for i := 0; list[i] != nil; i++ {
		item, err := readEvent(list[i], storage.Text(call.Account.Currency))
		if err == nil {
			err = room.admit(i, &item)
		}
		if err == nil && item.Report.AppStoreJWS != "" {
			err = signed.confirm(&item.Report)
		}
		if err != nil {
			rejected = append(rejected, refusal.Item{Index: i, Error: err.Error()})
		} else {
			batch.Items = append(batch.Items, item)
		}
	}
	if signed.failure != nil {
		return batch, Faults{}, signed.failure
	}
	if len(batch.Items) == 0 {
		refused := refusal.Invalid("Every event in the batch is invalid").About("events")
		refused.Rejected = rejected
		return batch, Faults{}, refused
	}
	return batch, Faults{rejected, room.dropped}, nil
}

// countDuplicates is exact for a batch that this replica holds. For another it
// misses the duplicates of events that are still on their way.
func countDuplicates(q storage.Querier, batch ingest.Batch) (count int, err error) {
	var accepted []activity.EventReport
	for _, item := range batch.Items {
		report := item.Report
		if report.Type == activity.ScreenView {
			continue
		}
		twins, err := activity.DuplicatedEvents(q, batch.AccountID, report)
		if err != nil {
			return 0, err
		}
		erased, err := reports.ErasedRepeat(q, batch.AccountID, report)
		if err != nil {
			return 0, err
		}
		isStored := slices.ContainsFunc(twins, func(twin activity.Event) bool { return twin.ID == report.ID })
		isErased := erased != nil && report.TransactionType != activity.Refund // an erased buyer's refund can be this very one
		if !isStored && (len(twins) > 0 || isErased || slices.ContainsFunc(accepted, report.Repeats)) {
			count++
		} else {
			accepted = append(accepted, report)
		}
	}
	return count, nil
}
