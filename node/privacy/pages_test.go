package privacy_test

import (
	"net/http"
	"testing"

	"tapline/storage/accounts"
	"tapline/testenv/pagetest"
)

func TestAMemberExportsAPersonAndAnOwnerErasesThem(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	member, _ := pagetest.Teammate(t, n, account.ID, "member@example.com", accounts.Member)
	for _, device := range []string{"phone", "tablet"} {
		account.SDK.Post("device-ping", map[string]any{"device_id": device}).Want(http.StatusOK)
	}
	account.SDK.Post("events", `{"device_id":"tablet","events":[{"type":"identify","customer_id":"a/b c"}]}`).Want(http.StatusOK)
	const device, customer = "/api/admin/devices/phone", "/api/admin/customers/a%2Fb%20c"

	member.Get(device+"/export").Want(http.StatusOK).Has("device_days.0.device_id", "phone")
	member.Get(customer+"/export").Want(http.StatusOK).Has("customer.customer_id", "a/b c").Has("devices.0.device_id", "tablet")
	member.Do(http.MethodDelete, device, nil).WantError(http.StatusForbidden, "insufficient_role")
	owner.Do(http.MethodDelete, device, nil).Want(http.StatusOK).Has("device_id", "phone").Has("deleted.device_days", 1)
	owner.Do(http.MethodDelete, customer, nil).Want(http.StatusOK).Has("customer_id", "a/b c").Has("deleted.customer", 1).
		Has("deleted.devices", 1)

	if left := n.Count(`SELECT count(*) FROM device_days`); left != 0 {
		t.Errorf("%d pings are left", left)
	}
	if got := n.Count(`SELECT count(*) FROM audit_events WHERE actor_type = 'user' AND (action LIKE '%.erased' OR action LIKE '%.exported')`); got != 4 {
		t.Errorf("the audit log has %d of the 4 requests", got)
	}
}
