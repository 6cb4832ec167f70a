package playstore

import (
	"encoding/base64"
	"strings"
	"testing"
	"unicode/utf8"

	"tapline/storage"
	"tapline/storage/activity"
)

func FuzzAPlayMessageMovesMoneyOnlyForAKnownKind(f *testing.F) {
	f.Add("1", []byte(`{"packageName":"a.b","subscriptionNotification":{"notificationType":12,"purchaseToken":"t"}}`))
	f.Add("2", []byte(`{"voidedPurchaseNotification":{"orderId":"GPA.1","refundType":2},"testNotification":{}}`))
	f.Add("3", []byte(`{"oneTimeProductNotification":{"notificationType":1,"purchaseToken":"`+strings.Repeat("é", 200)+`"}}`))
	effects := map[storage.Text]storage.Text{
		"PURCHASED": activity.Purchase, "REVOKED": activity.Refund, "FULL_REFUND": activity.Refund,
	}
	f.Fuzz(func(t *testing.T, id string, data []byte) {
		n, err := Message{Data: base64.StdEncoding.EncodeToString(data), ID: id}.Read(1)
		if err != nil {
			return
		}
		want := effects[n.Subtype]
		if n.Type == "SUBSCRIPTION" && n.Subtype == "CANCELED" {
			want = activity.Cancel
		}
		if n.ID != id || id == "" || n.Effect != want {
			t.Errorf("%+v should have the effect %q", n, want)
		}
		for _, text := range []string{n.ID, string(n.TransactionID), string(n.PurchaseToken)} {
			if utf8.RuneCountInString(text) > maxIDLength {
				t.Errorf("an event cannot keep %q", text)
			}
		}
	})
}
