package pagetest

import (
	"net/http"
	"testing"

	"tapline/storage"
	"tapline/storage/exports"
	"tapline/storage/links"
	"tapline/testenv/nodetest"
)

type object = map[string]any

// NewDomain stores an active domain, since no DNS server says that it is one.
func NewDomain(_ testing.TB, n *nodetest.Node, a nodetest.Account) (id string) {
	name := "go." + a.Username + ".example"
	n.Write(func(tx *storage.Tx) error {
		added, err := links.AddDomain(tx, a.ID, name,
			[]links.DNSRecord{{Purpose: "routing", Type: "CNAME", Name: name, Value: "edge.tapline.example"}})
		if err != nil {
			return err
		}
		active := added
		id, active.Status = added.ID, links.DomainActive
		return links.SaveDomain(tx, added, active)
	})
	return id
}

func deliveryID(_ testing.TB, n *nodetest.Node, a nodetest.Account) string {
	hook := a.Owner.Post("webhooks", `{"url":"`+n.URL+`/healthz","events":["app.opened"]}`).Field("id")
	return a.Owner.Post("webhooks/"+hook+"/test", nil).Field("id")
}

func webhookID(_ testing.TB, _ *nodetest.Node, a nodetest.Account) string {
	return a.Owner.Get("webhooks").Field("data.0.id") // that of the delivery, whose name sorts first
}

func destinationID(_ testing.TB, _ *nodetest.Node, a nodetest.Account) string {
	return a.Owner.Post("destinations", `{"kind":"google_ads","secret":"a-password-for-google"}`).Want(http.StatusCreated).Field("id")
}

func exportID(_ testing.TB, n *nodetest.Node, a nodetest.Account) string {
	var job exports.Job
	n.Write(func(tx *storage.Tx) (err error) {
		if job, err = exports.AddJob(tx, "clicks", exports.Selection{AccountID: a.ID}, 0); err != nil {
			return err
		}
		return job.Expire(tx) // so that nothing changes it later
	})
	return job.ID
}

func siteKeyID(_ testing.TB, _ *nodetest.Node, a nodetest.Account) string {
	return a.Owner.Post("site-keys", `{"name":"Shop","origins":["https://shop.example","https://www.shop.example"]}`).Field("id")
}

func deviceOf(a nodetest.Account) string {
	return "phone-of-" + a.Username
}

// NewInstall returns the id of an organic install.
func NewInstall(_ testing.TB, _ *nodetest.Node, a nodetest.Account) string {
	return a.SDK.Post("app-installs", object{"device_id": deviceOf(a), "os": "android"}).Want(http.StatusOK).Field("install_id")
}

// NewCustomer returns the id of a customer on the device of NewInstall.
func NewCustomer(_ testing.TB, n *nodetest.Node, a nodetest.Account) string {
	Identify(n, a, deviceOf(a), "customer-of-"+a.Username)
	return "customer-of-" + a.Username
}

// Identify gives a customer a name, an email, a device and a purchase.
func Identify(n *nodetest.Node, a nodetest.Account, device, customer string) {
	a.Owner.Post("events", object{"device_id": device, "events": []object{
		{"type": "identify", "customer_id": customer, "name": "<b>Name</b>", "email": "someone@example.com"},
		{"type": "conversion", "customer_id": customer, "revenue": 12.5, "currency": "EUR",
			"transaction_id": "order-" + customer, "metadata": object{"note": "private-note"}},
	}}).Want(http.StatusOK)
	n.Settle()
}
