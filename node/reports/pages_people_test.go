package reports_test

import (
	"net/http"
	"testing"

	"tapline/storage/accounts"
	"tapline/testenv/pagetest"
)

func TestACustomerIsFoundExportedAndErased(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	install := pagetest.NewInstall(t, n, account)
	pagetest.Identify(n, account, "phone-of-orchard", "team/7?")
	pagetest.Identify(n, account, "phone-of-orchard", "sibling")
	const path = "/dashboard/orchard/customers/team%2F7%3F"

	owner.Get("/dashboard/orchard/customers?q=AM/7").Says(http.StatusOK, "s•••@example.com", path).Omits("someone@", "sibling", "<b>")
	owner.Get(path).Says(http.StatusOK, "someone@example.com", "€12.50", "/customers/sibling", "/installs/"+install)
	owner.Post(path+"/export").Want(http.StatusOK).Has("subject.id", "team/7?")
	owner.Post(path+"/erase").Follow().Says(http.StatusOK, "The customer is erased", "Shared devices kept: 1", "sibling").Omits("team/7")
	owner.Get(path).Want(http.StatusNotFound)
	owner.Get("/dashboard/orchard/settings/audit").Says(http.StatusOK, "customer.exported", "customer.erased", "No gaps").Omits("team/7")

	owner.Post("/dashboard/orchard/installs/"+install+"/export").Want(http.StatusOK).Has("subject.type", "device")
	owner.Post("/dashboard/orchard/installs/"+install+"/erase").Follow().Says(http.StatusOK, "The device is erased", "No installs yet")
}

func TestAViewerSeesNobodysIDs(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	install := pagetest.NewInstall(t, n, account)
	pagetest.NewCustomer(t, n, account)
	viewer, _ := pagetest.Teammate(t, n, account.ID, "viewer@example.com", accounts.Viewer)
	private := []string{"phone-of-orchard", "customer-of-orchard", "private-note"}

	owner.Get("/dashboard/orchard/installs/"+install).Says(http.StatusOK, private...).Omits("127.0.0.1<")
	for _, path := range []string{"installs/" + install, "installs?watch=1", "overview"} {
		viewer.Get("/dashboard/orchard/" + path).Says(http.StatusOK).Omits(private...)
	}
	owner.Get("/dashboard/orchard/installs?q=phone-of-orchard").Says(http.StatusOK, install)
	viewer.Get("/dashboard/orchard/installs?q=phone-of-orchard").Omits(install)
	for _, query := range []string{"?by=city", "?region=Berlin", ".csv?by=city"} {
		viewer.Get("/dashboard/orchard/overview/breakdown" + query).Want(http.StatusForbidden)
		owner.Get("/dashboard/orchard/overview/breakdown" + query).Want(http.StatusOK)
	}
}
