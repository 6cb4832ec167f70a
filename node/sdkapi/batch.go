package sdkapi

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"tapline/node/frame/api"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/reports"
)

// batchReader checks the events of an app's batch, or of a website's.
type batchReader struct {
	most    int // up to maxEvents
	read    func(json.RawMessage, fields.Dropped) (ingest.Item, error)
	confirm func(*activity.EventReport) error // of a signed transaction, which only an app can send
}

// items returns the valid events of a call, and refuses a batch that has none.
func (r batchReader) items(call *api.Call) ([]ingest.Item, Faults, error) {
	// An array drops what does not fit, so a huge list costs no memory.
	var list [maxEvents + 1]json.RawMessage
	if json.Unmarshal(call.Fields["events"], &list) != nil || list[0] == nil {
		return nil, Faults{}, refusal.InvalidField("events", "must be a list of 1 to %d events", r.most)
	}
	if list[r.most] != nil {
		return nil, Faults{}, refusal.OfField(http.StatusRequestEntityTooLarge, "payload_too_large", "events",
			fmt.Sprintf("batch exceeds %d items", r.most))
	}
	var (
		items    []ingest.Item
		room     metadataRoom
		rejected = []refusal.Item{}
		lost     = losses{call: call}
	)
	for i := 0; list[i] != nil; i++ {
		item, err := r.read(list[i], lost.note)
		if err == nil {
			err = room.admit(i, &item)
		}
		if err == nil && item.Report.AppStoreJWS != "" {
			err = r.confirm(&item.Report)
		}
		if err != nil {
			rejected = append(rejected, refusal.Item{Index: i, Error: err.Error()})
		} else {
			items = append(items, item)
		}
		lost.settle(i, err == nil)
	}
	if len(items) == 0 {
		refused := refusal.Invalid("Every event in the batch is invalid").About("events")
		refused.Rejected = rejected
		return nil, Faults{}, refused
	}
	return items, Faults{rejected, room.dropped}, nil
}

// losses warns of the values that accepted events were stored without, once for each field.
type losses struct {
	call    *api.Call
	pending []struct{ field, problem string }
	named   []string
}

func (l *losses) note(field, problem string) {
	l.pending = append(l.pending, struct{ field, problem string }{field, problem})
}

func (l *losses) settle(index int, accepted bool) {
	for _, lost := range l.pending {
		if accepted && !slices.Contains(l.named, lost.field) {
			l.named = append(l.named, lost.field)
			l.call.Warn(fmt.Sprintf("events[%d].%s", index, lost.field), lost.problem)
		}
	}
	l.pending = nil
}

func isConversion(item ingest.Item) bool { return item.Report.Type == activity.Conversion }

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
