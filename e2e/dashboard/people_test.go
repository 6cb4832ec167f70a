package dashboard_test

import (
	"fmt"
	"net/http"
	"testing"

	"tapline/storage/accounts"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

type object = map[string]any

func deviceOf(a nodetest.Account) string {
	return "phone-of-" + a.Username
}

func newInstall(_ testing.TB, _ *nodetest.Node, a nodetest.Account) string {
	return a.SDK.Post("app-installs", object{"device_id": deviceOf(a), "os": "android"}).Want(http.StatusOK).Field("install_id")
}

func newCustomer(_ testing.TB, n *nodetest.Node, a nodetest.Account) string {
	identify(n, a, deviceOf(a), "customer-of-"+a.Username)
	return "customer-of-" + a.Username
}

func identify(n *nodetest.Node, a nodetest.Account, device, customer string) {
	a.Owner.Post("events", object{"device_id": device, "events": []object{
		{"type": "identify", "customer_id": customer, "name": "<b>Name</b>", "email": "someone@example.com"},
		{"type": "conversion", "customer_id": customer, "revenue": 12.5, "currency": "EUR", "transaction_id": "order-" + customer, "metadata": object{"note": "private-note"}},
	}}).Want(http.StatusOK)
	n.Settle()
}

func TestACustomerIsFoundExportedAndErased(t *testing.T) {
	n, account, owner := orchard(t)
	install := newInstall(t, n, account)
	identify(n, account, "phone-of-orchard", "team/7?")
	identify(n, account, "phone-of-orchard", "sibling")
	const path = "/dashboard/orchard/customers/team%2F7%3F"

	owner.get("/dashboard/orchard/customers?q=AM/7").says(http.StatusOK, "s•••@example.com", path).omits("someone@", "sibling", "<b>")
	owner.get(path).says(http.StatusOK, "someone@example.com", "€12.50", "/customers/sibling", "/installs/"+install)
	owner.post(path+"/export").Want(http.StatusOK).Has("subject.id", "team/7?")
	owner.post(path+"/erase").follow().says(http.StatusOK, "The customer is erased", "Shared devices kept: 1", "sibling").omits("team/7")
	owner.get(path).Want(http.StatusNotFound)
	owner.get("/dashboard/orchard/settings/audit").says(http.StatusOK, "customer.exported", "customer.erased", "No gaps").omits("team/7")

	owner.post("/dashboard/orchard/installs/"+install+"/export").Want(http.StatusOK).Has("subject.type", "device")
	owner.post("/dashboard/orchard/installs/"+install+"/erase").follow().says(http.StatusOK, "The device is erased", "No installs yet")
}

func TestAViewerSeesNobodysIDs(t *testing.T) {
	n, account, owner := orchard(t)
	install := newInstall(t, n, account)
	newCustomer(t, n, account)
	viewer, _ := teammate(t, n, account.ID, "viewer@example.com", accounts.Viewer)
	private := []string{"phone-of-orchard", "customer-of-orchard", "private-note"}

	owner.get("/dashboard/orchard/installs/"+install).says(http.StatusOK, private...).omits("127.0.0.1<")
	for _, path := range []string{"installs/" + install, "installs?watch=1", "overview"} {
		viewer.get("/dashboard/orchard/" + path).says(http.StatusOK).omits(private...)
	}
	owner.get("/dashboard/orchard/installs?q=phone-of-orchard").says(http.StatusOK, install)
	viewer.get("/dashboard/orchard/installs?q=phone-of-orchard").omits(install)
	for _, query := range []string{"?by=city", "?region=Berlin", ".csv?by=city"} {
		viewer.get("/dashboard/orchard/overview/breakdown" + query).Want(http.StatusForbidden)
		owner.get("/dashboard/orchard/overview/breakdown" + query).Want(http.StatusOK)
	}
}

func TestTheAuditLogPagesBothWays(t *testing.T) {
	_, account, owner := orchard(t)
	for i := range 60 {
		account.Owner.Post("links", object{"slug": fmt.Sprint("link-", i)}).Want(http.StatusCreated)
	}
	newest := owner.get("/dashboard/orchard/settings/audit").says(http.StatusOK, "link-59", "link-10").omits("link-9<", "Newer")
	older := owner.get(newest.find(`href="([^"]+)" rel="next"`)).says(http.StatusOK, "link-9").omits("link-10", "Older")
	owner.get(older.find(`href="([^"]+)" rel="prev"`)).says(http.StatusOK, "link-59", "link-10")
}

func TestABreakdownIsFilteredAndSafeInASpreadsheet(t *testing.T) {
	n, _, owner := orchard(t)
	for _, source := range []string{"%3DSUM(A1)", "mail", "mail"} {
		n.Visitor().With("User-Agent", apitest.Android).Get("/r/orchard/pears?utm_source=" + source)
	}
	n.Settle()
	const path = "/dashboard/orchard/overview/breakdown"
	owner.get(path+"?by=utm_source&utm_source=-mail&tz=Asia/Kolkata").says(http.StatusOK, "UTM source is not mail", "=SUM(A1)", "days in Asia/Kolkata").omits("Keep only mail")
	const want = "utm_source,clicks,installs,reinstalls,opens,leads,revenue,conversion\nmail,2,0,0,0,0,0,0\n'=SUM(A1),1,0,0,0,0,0,0\n"
	if got := owner.get(path + ".csv?by=utm_source").Body; got != want {
		t.Errorf("the file is:\n%s", got)
	}
	filtered, form := owner.get(path+"?by=country&utm_source=-mail&tz=Asia/Kolkata"), []string{"data", "clicks"}
	for _, name := range []string{"start", "end", "tz", "utm_source"} {
		form = append(form, name, filtered.find(`(?s)export-rows.*name="`+name+`" value="([^"]+)`))
	}
	owner.post(filtered.find(`action="([^"]+export-rows)"`), form...).says(http.StatusOK, "id,clicked_at", "'=SUM(A1)").omits(",mail,")
	owner.get(path+"?event_source=web").says(http.StatusOK, `value="events"`).omits(`value="clicks"`)
	for query, message := range map[string]string{"by=colour": "must be one of", "range=1y": "7d, 30d or 90d", "tz=Mars": "IANA"} {
		owner.get(path+"?"+query).says(http.StatusBadRequest, message)
	}
}
