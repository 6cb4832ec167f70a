package domains_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"tapline/storage"
	"tapline/storage/links"
	"tapline/testenv"
)

func TestWaitingDomainsAreCheckedAfterTenMinutesAndActiveOnesDaily(t *testing.T) {
	f := behindProxy(t)
	f.add(host)
	f.zone.Publish(host, "CNAME "+target+".")
	f.sweep(5*time.Minute, "succeeded []")
	f.sweep(5*time.Minute, "succeeded [checked:1]")
	f.wantStatus("active")
	f.sweep(23*time.Hour, "succeeded []")
	f.sweep(time.Hour, "succeeded [checked:1]")
}

func TestARemovedDomainServesThroughItsGrace(t *testing.T) {
	f := behindProxy(t)
	path := f.addActive(host)
	f.Owner.Delete(path).Has("deleted", false)
	f.wantStatus("removed")
	f.wantPrinted("orchard.links.example")
	f.sweep(6*day, "succeeded []")
	f.on(host).Get("/pears").Want(http.StatusFound)
	f.Owner.Post(path+"/restore", nil).Has("status", "active")
	f.sweep(2*day, "succeeded [checked:1]")
	f.wantPrinted(host)

	f.Owner.Delete(path)
	f.sweep(7*day, "succeeded [deleted:1]")
	f.on(host).Get("/pears").Want(http.StatusNotFound)
}

func TestAMovedDomainIsDeletedUnlessItReturns(t *testing.T) {
	f := behindProxy(t)
	f.addActive(host)
	f.zone.SetBroken(true)
	f.sweep(day, "succeeded [unanswered:1]")
	f.wantStatus("active")

	f.zone.SetBroken(false)
	f.zone.Publish(host, "A 192.0.2.200")
	f.sweep(day, "succeeded [checked:1]")
	f.wantStatus("moved")
	f.wantPrinted("orchard.links.example")
	f.zone.Publish(host, "CNAME "+target+".")
	f.sweep(8*day, "succeeded [checked:1]")
	f.wantPrinted(host)

	f.zone.Publish(host, "CNAME elsewhere.example.")
	f.sweep(day, "succeeded [checked:1]")
	f.zone.SetBroken(true)
	f.sweep(7*day, "succeeded [unanswered:2]")
	f.zone.SetBroken(false)
	f.sweep(0, "succeeded [checked:1 deleted:1]")
}

func TestADomainThatIsLeftAloneFailsThenGoes(t *testing.T) {
	f := behindProxy(t)
	f.add(host)
	f.sweep(7*day, "succeeded [checked:1]")
	f.wantStatus("failed")
	f.sweep(6*day, "succeeded []")
	f.sweep(day, "succeeded [abandoned:1]")
	f.wantStatus("removed")
	f.on(host).Get("/pears").Want(http.StatusNotFound)
	f.sweep(7*day, "succeeded [deleted:1]")
}

func TestARunTakesFiftyOfEach(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	f := behindProxy(t)
	f.Write(func(tx *storage.Tx) error {
		for i := range 120 {
			if _, err := links.AddDomain(tx, f.ID, fmt.Sprintf("d%d.orchard.example", i), nil); err != nil {
				return err
			}
		}
		_, err := tx.Exec(`UPDATE custom_domains SET status = 'active', removed_at = 1 WHERE seq > 60`)
		return err
	})
	f.sweep(0, "succeeded [checked:50 deleted:50]")
	f.sweep(0, "succeeded [checked:10 deleted:10]")
	f.add(host).WantError(http.StatusConflict, "conflict") // far over an account's limit
}

func TestFlyIssuesAndDeletesTheCertificate(t *testing.T) {
	testenv.Slow(t, "waits for real timers")
	f, fly := onFly(t)
	path := "domains/" + f.add(host).Has("status", "pending_validation").Has("dns_records.0.name", "_fly-ownership."+host).
		Has("dns_records.1.value", host+".x1.flydns.net").Has("dns_records.2.value", "x1.tapline.fly.dev").Field("id")
	for _, step := range [][2]string{{"a_new_status", "issuing_certificate"}, {"active", "ready"}} {
		fly.change(func() { fly.status[host] = step[0] })
		f.sweep(time.Hour, "succeeded [checked:1]")
		f.wantStatus(step[1])
	}
	f.zone.Publish(host, "CNAME x1.tapline.fly.dev.")
	f.Owner.Post(path+"/check", nil).Has("status", "active")

	fly.change(func() { fly.down = true })
	f.sweep(day, "succeeded [unanswered:1]")
	f.wantPrinted(host)
	f.Owner.Delete(path)
	f.sweep(7*day, "failed [deleted:1]")
	fly.change(func() { fly.down = false })
	f.sweep(time.Hour, "succeeded [certificates_deleted:1]")
	if fly.has(host) {
		t.Error("the certificate is still there")
	}
}

func TestFlyRefusesOrMissesARequest(t *testing.T) {
	f, fly := onFly(t)
	f.add("refused.orchard.example").Has("status", "failed").Has("problem", "Fly refused the host name: not allowed")
	fly.change(func() { fly.down = true })
	f.add(host).Has("status", "pending_validation").Has("dns_records", "[]")
	fly.change(func() { fly.down = false })
	f.sweep(time.Hour, "succeeded [checked:1]")
	if !fly.has(host) {
		t.Error("no certificate was asked for")
	}
}

func TestOnlyUnusedCertificatesOfOurOwnAreDeleted(t *testing.T) {
	f, fly := onFly(t)
	fly.change(func() { fly.status["www.operator.example"] = "pending_validation" })
	for _, name := range []string{"www.operator.example", host} {
		f.Owner.Delete("domains/"+f.add(name).Field("id")).Has("deleted", true)
	}
	again := f.add(host).Field("id")
	f.sweep(0, "succeeded []")
	f.Owner.Delete("domains/" + again)
	f.sweep(0, "succeeded [certificates_deleted:1]")
	if !fly.has("www.operator.example") || fly.has(host) {
		t.Error("the wrong certificate was deleted")
	}
}
