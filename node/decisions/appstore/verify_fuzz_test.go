package appstore

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"tapline/storage/activity"
	"tapline/storage/money"
	"tapline/testenv/fakeapple"
)

// Signatures are slow to check, so most runs go to what follows the check.
func FuzzOnlyWhatAppleSignedIsReadAndItsAmountIsInRange(f *testing.F) {
	store := fakeapple.New(f)
	signed := store.Sign(store.Notification("REFUND", "1", nil))
	verifier := Verifier{store.Roots}
	want, err := verifier.Notification(signed)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(uint16(0), "", []byte(`{"price":9990,"currency":"EUR","revocationPercentage":50000}`))
	f.Add(uint16(20), "AAAA", []byte(`{"price":100000000000000,"revocationPercentage":-1,"quantity":2}`))
	f.Add(uint16(len(signed)-9), ".", []byte(`{"price":-1,"inAppOwnershipType":"FAMILY_SHARED","environment":"Xcode"}`))
	f.Fuzz(func(t *testing.T, place uint16, damage string, claims []byte) {
		if damage != "" {
			altered := []byte(signed)
			copy(altered[int(place)%len(altered):], damage)
			if got, err := verifier.Notification(string(altered)); err == nil && !reflect.DeepEqual(got, want) {
				t.Errorf("an altered notification says %+v", got)
			}
		}
		var changes fakeapple.Claims
		if json.Unmarshal(claims, &changes) != nil {
			return
		}
		transaction, err := verifier.Transaction(store.Transaction("1", changes))
		if err != nil {
			return
		}
		bought, refunded := activity.EventReport{TransactionType: activity.Purchase}, activity.EventReport{TransactionType: activity.Refund}
		transaction.Confirm(&bought)
		transaction.Confirm(&refunded)
		if bought.TransactionID == "" || bought.Revenue != nil &&
			!slices.IsSorted([]money.Amount{0, *refunded.Revenue, *bought.Revenue, money.Max}) {
			t.Errorf("%q costs %v and refunds %v", bought.TransactionID, bought.Revenue, refunded.Revenue)
		}
	})
}
