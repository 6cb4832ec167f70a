package clicks

import (
	"fmt"
	"reflect"
	"testing"
)

// fill gives every field a value of its own, so that one left out of the record shows.
func fill(value reflect.Value, next *int64) {
	*next++
	switch value.Kind() {
	case reflect.Struct:
		for _, field := range value.Fields() {
			fill(field, next)
		}
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fill(value.Elem(), next)
	case reflect.String:
		value.SetString(fmt.Sprint("text ", *next))
	case reflect.Slice:
		value.SetBytes(fmt.Append(nil, "bytes ", *next))
	default:
		value.SetInt(*next << 20)
	}
}

func fullTap() (tap Tap) {
	fill(reflect.ValueOf(&tap).Elem(), new(int64))
	return tap
}

func TestARecordHoldsEveryFieldOfATap(t *testing.T) {
	for _, sent := range []Tap{fullTap(), {}, {OSMinor: new(int64), ClickedAt: -1}} {
		record := sent.AppendRecord(nil)
		var got Tap
		if err := got.ReadRecord(record); err != nil || !reflect.DeepEqual(got, sent) {
			t.Errorf("%+v came back as %+v: %v", sent, got, err)
		}
		for size := range record {
			if err := new(Tap).ReadRecord(record[:size]); err == nil {
				t.Fatalf("the first %d of %d bytes were taken for a record", size, len(record))
			}
		}
	}
}

func TestARecordOfAnotherReleaseMayHaveMoreOrFewerFields(t *testing.T) {
	// Varints are doubled: four numbers, five optional ones, and one text.
	record := []byte{8, 2, 4, 6, 8, 10, 2, 36, 0, 0, 0, 2, 2, 2, 4, 'i', 'd'}
	var got Tap
	want := Tap{AccountID: 1, ClickedAt: 2, LinkSeq: 3, OSMajor: new(int64(18)), ID: "id"}
	if err := got.ReadRecord(record); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v: %v", got, err)
	}
}

func FuzzReadRecord(f *testing.F) {
	f.Add(new(fullTap()).AppendRecord(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second Tap
		if first.ReadRecord(data) != nil {
			return
		}
		if err := second.ReadRecord(first.AppendRecord(nil)); err != nil || !reflect.DeepEqual(first, second) {
			t.Errorf("%+v came back as %+v: %v", first, second, err)
		}
	})
}
