package privacy

import (
	"reflect"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/money"
	"tapline/storage/retention"
)

// ExportedCampaign is what the SQL in adCampaign writes.
type ExportedCampaign struct {
	Network  storage.Text `json:"network"`
	Campaign storage.Text `json:"campaign"`
	Adgroup  storage.Text `json:"adgroup"`
	Creative storage.Text `json:"creative"`
}

// ExportedFields returns the keys of a table's exported rows, each with the type that readable leaves it.
// Stored is a struct with a field for each column.
func ExportedFields(table retention.Table, stored any) map[string]reflect.StructField {
	byColumn := map[string]reflect.StructField{}
	for _, field := range reflect.VisibleFields(reflect.TypeOf(stored)) {
		column, _, _ := strings.Cut(field.Tag.Get("db"), ",")
		byColumn[column] = field
	}
	keys := map[string]reflect.StructField{}
	for _, column := range exportedColumns(table) {
		if column == "ad_campaign_seq" {
			keys["ad_campaign"] = reflect.StructField{Type: reflect.TypeFor[*ExportedCampaign]()}
		} else if !isRowNumber(column) {
			keys[column] = reflect.StructField{Type: readableType(column, byColumn[column].Type), Tag: byColumn[column].Tag}
		}
	}
	return keys
}

// readableType is a pointer where it can be, since most columns can be blanked.
func readableType(column string, stored reflect.Type) reflect.Type {
	if stored != nil && stored.Kind() == reflect.Pointer {
		stored = stored.Elem()
	}
	switch {
	case isTime(column):
		return reflect.TypeFor[storage.Time]()
	case slices.Contains(moneyColumns, column):
		return reflect.TypeFor[*money.Amount]()
	case stored == nil:
		return reflect.TypeFor[any]()
	case slices.Contains(jsonColumns, column) || stored.Kind() == reflect.Float64:
		return reflect.PointerTo(stored)
	case stored.Kind() == reflect.Bool || reflect.Zero(stored).CanInt():
		return reflect.TypeFor[*int64]()
	}
	return reflect.TypeFor[storage.Text]()
}
