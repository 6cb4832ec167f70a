package sdkapi

import (
	"errors"

	"tapline/node/frame/fields"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/activity"
)

const (
	maxReportMetadataBytes = 32 << 10 // of a click or an install
	maxEventMetadataBytes  = 64 << 10 // twice what the SDK allows a whole event
	// The SDK's largest batch is 100 events of 32 KiB.
	maxBatchMetadataBytes = 7 << 19
)

func checkMetadata(metadata storage.JSON) error {
	switch {
	case len(metadata) > maxEventMetadataBytes:
		return errors.New("metadata must be at most 64 KiB")
	case fields.TooDeep(metadata):
		return errors.New("metadata must be nested at most 100 deep")
	}
	return nil
}

// metadataRoom holds one batch to its limits.
type metadataRoom struct {
	used    int
	dropped []int // the events that are stored without theirs
}

// admit drops the metadata of a purchase that breaks its rules, and of any event
// that the batch has no more room for: a sender never repeats what was rejected.
func (r *metadataRoom) admit(index int, item *ingest.Item) error {
	report := &item.Report
	err := checkMetadata(report.Metadata)
	if err != nil && report.Type != activity.Conversion {
		return err
	}
	if err != nil || r.used+len(report.Metadata) > maxBatchMetadataBytes {
		report.Metadata, r.dropped = "", append(r.dropped, index)
	}
	r.used += len(report.Metadata)
	return nil
}

// boundedMetadata drops metadata that is too large or too deep, rather than lose the report.
func boundedMetadata(metadata storage.JSON) storage.JSON {
	if len(metadata) > maxReportMetadataBytes || fields.TooDeep(metadata) {
		return ""
	}
	return metadata
}
