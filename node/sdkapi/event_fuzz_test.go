package sdkapi

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"

	"tapline/node/ingest"
	"tapline/storage/codec"
	"tapline/storage/money"
)

func FuzzAnAcceptedEventSurvivesTheOutbox(f *testing.F) {
	f.Add([]byte(`{"type":"conversion","revenue":9.99,"currency":"usd","quantity":2.0,"transaction_id":"a"}`))
	f.Add([]byte(`{"type":"identify","customer_id":"\ud800","name":"Ada","metadata":{"a":"` + "\xff" + `"}}`))
	f.Add([]byte(`{"type":"screen_view","event_name":"Home","open_slug":"Pears%ff","open_at":"2027-01-15"}`))
	f.Add([]byte(`{"type":"conversion","transaction_type":"cancel","app_store_jws":"a.b.c"}`))
	f.Fuzz(func(t *testing.T, raw []byte) {
		item, err := readEvent(raw, "EUR", nil)
		if err != nil {
			return
		}
		report := &item.Report
		if report.Metadata != "" && !json.Valid([]byte(report.Metadata)) ||
			report.Revenue != nil && (*report.Revenue < 0 || *report.Revenue > money.Max || report.Currency == "") {
			t.Errorf("%+v was accepted", report)
		}
		report.AppStoreJWS = "" // it does not travel
		var arrived ingest.Item
		record, err := codec.Marshal(item)
		if err := errors.Join(err, codec.Unmarshal(record, &arrived)); err != nil || !reflect.DeepEqual(arrived, item) {
			t.Errorf("%+v arrived as %+v, %v", item, arrived, err)
		}
	})
}
