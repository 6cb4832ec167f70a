package dashboard_test

import (
	"net"
	"net/http"
	"testing"

	"github.com/miekg/dns"

	"tapline/storage"
	"tapline/storage/links"
	"tapline/testenv/nodetest"
)

// domainID stores an active domain, since no DNS server says that it is one.
func domainID(_ testing.TB, n *nodetest.Node, a nodetest.Account) (id string) {
	name := "go." + a.Username + ".example"
	n.Write(func(tx *storage.Tx) error {
		added, err := links.AddDomain(tx, a.ID, name, []links.DNSRecord{{Purpose: "routing", Type: "CNAME", Name: name, Value: "edge.tapline.example"}})
		if err != nil {
			return err
		}
		active := added
		id, active.Status = added.ID, links.DomainActive
		return links.SaveDomain(tx, added, active)
	})
	return id
}

// quietZone returns the address of a DNS server that knows no name.
func quietZone(t *testing.T) string {
	conn, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	go func() { // until conn is closed
		_ = dns.ActivateAndServe(nil, conn, dns.HandlerFunc(func(w dns.ResponseWriter, query *dns.Msg) {
			_ = w.WriteMsg(new(dns.Msg).SetRcode(query, dns.RcodeNameError))
		}))
	}()
	return conn.LocalAddr().String()
}

func TestAnOwnerManagesDomains(t *testing.T) {
	n, account, owner := orchard(t, "CUSTOM_DOMAIN_TARGET=edge.tapline.example", "CUSTOM_DOMAIN_DNS="+quietZone(t))
	const path = "/dashboard/orchard/settings/domains"
	owner.get(path).says(http.StatusOK, "No custom domain")
	owner.post(path, "hostname", "orchard.example").marks("hostname")
	added := owner.post(path, "hostname", "get.orchard.example").follow().
		says(http.StatusOK, "Waiting for DNS", "_tapline-ownership.get.orchard.example", "edge.tapline.example")
	owner.post(added.find(`action="([^"]+/check)"`)).follow().says(http.StatusOK, "The domain was checked.")
	owner.post(added.find(`action="([^"]+/remove)"`)).follow().says(http.StatusOK, "No custom domain")

	active := path + "/" + domainID(t, n, account)
	owner.get("/dashboard/orchard/links/pears").says(http.StatusOK, "go.orchard.example/pears")
	owner.post(active+"/remove").follow().says(http.StatusOK, "Deleted on").omits("Canonical")
	owner.post(active+"/restore").follow().says(http.StatusOK, "Canonical")
}
