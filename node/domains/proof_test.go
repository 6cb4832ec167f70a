package domains_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"tapline/migrations"
	"tapline/node/domains"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/links"
	"tapline/storage/storagetest"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

func claim(by nodetest.Account) apitest.Response {
	return by.Owner.Post("domains", `{"hostname":"`+host+`"}`)
}

func check(by nodetest.Account, claim apitest.Response) apitest.Response {
	return by.Owner.Post("domains/"+claim.Field("id")+"/check", nil)
}

func TestClaimsCoexistUntilOneIsProven(t *testing.T) {
	f := behindProxy(t)
	rival := f.NewAccount("rival")
	rival.Owner.Post("links", `{"slug":"pears","fallback_url":"https://rival.example/"}`).Want(http.StatusCreated)
	theirs, ours := claim(rival).Want(http.StatusCreated), claim(f.Account).Want(http.StatusCreated)
	claim(f.Account).WantError(http.StatusConflict, "hostname_taken")

	f.zone.Publish(host, "CNAME "+target+".")
	f.sweep(time.Hour, "succeeded [checked:2]")
	check(rival, theirs).Has("status", "pending_validation")
	f.on(host).Get("/pears").Want(http.StatusNotFound)
	f.Visitor().Get(domains.AskPath + "?domain=" + host).Want(http.StatusNotFound)

	f.prove(ours, 0)
	check(rival, theirs).Has("status", "pending_validation")
	f.Advance(2 * time.Minute)
	apitest.Eventually(t, "a request to find the proof", func() bool { return f.on(host).Get("/pears").Status == http.StatusFound })
	f.wantPrinted(host)

	f.prove(theirs, 0) // too late
	check(rival, theirs).Has("status", "failed").Has("problem", "Another account has proven that the name is theirs.")
	f.sweep(day, "succeeded [checked:1]")
	f.wantStatus("active")
	claim(f.NewAccount("third")).WantError(http.StatusConflict, "hostname_taken")
}

func TestAmongStrangersACNAMEProvesNothing(t *testing.T) {
	for name, c := range map[string]struct {
		signups string
		tenant  bool
	}{"signups are open": {"true", false}, "a tenant from when they were": {"false", true}} {
		t.Run(name, func(t *testing.T) {
			f := start(t, "CUSTOM_DOMAIN_TARGET="+target, "OPEN_SIGNUPS="+c.signups)
			if c.tenant {
				f.Write(func(tx *storage.Tx) error { return accounts.MarkTenant(tx, f.ID) })
			}
			f.zone.Publish(host, "CNAME "+target+".")
			ours := claim(f.Account).Has("status", "pending_validation")
			f.on(host).Get("/pears").Want(http.StatusNotFound)
			f.prove(ours, 0)
			check(f.Account, ours).Has("status", "active").Has("problem", "null")
		})
	}
}

func TestFlysCertificateProvesNoAccountAndIsShared(t *testing.T) {
	testenv.Slow(t, "waits for real timers")
	f, fly := onFly(t, "OPEN_SIGNUPS=true")
	rival := f.NewAccount("rival")
	theirs, ours := claim(rival), claim(f.Account)
	fly.change(func() { fly.status[host] = "active" })
	f.zone.Publish(host, "CNAME x1.tapline.fly.dev.")
	check(rival, theirs).Has("status", "pending_validation")
	f.prove(ours.Has("dns_records.3.purpose", "ownership"), 3)
	check(f.Account, ours).Has("status", "active")

	rival.Owner.Delete("domains/"+theirs.Field("id")).Has("deleted", true) // it was the one that asked Fly
	f.sweep(0, "succeeded []")
	f.Owner.Delete("domains/" + ours.Field("id"))
	f.sweep(7*day, "succeeded [certificates_deleted:1 deleted:1]")
}

func TestAnUpgradeKeepsTheDomainsThatServe(t *testing.T) {
	db, all := storagetest.OpenEmpty(t, time.Now), migrations.All()
	db.StartWriter(&storagetest.Log{Replicas: []*storage.DB{db}})
	released := slices.DeleteFunc(slices.Clone(all), func(m migrations.Migration) bool { return m.Name == "0096_domain_claims" })
	for _, step := range []func(*storage.Tx) error{
		func(tx *storage.Tx) error { return storage.Migrate(tx, released) },
		func(tx *storage.Tx) error {
			_, err := tx.Exec(`INSERT INTO custom_domains (id, user_id, hostname, status, status_at, requested, created_at)
				SELECT value, 1, value, value, 1, 1, 1 FROM json_each('["active", "moved", "ready", "issuing_certificate"]')`)
			return err
		},
		func(tx *storage.Tx) error { return storage.Migrate(tx, all) },
	} {
		if err := db.Update(t.Context(), step); err != nil {
			t.Fatal(err)
		}
	}
	got, err := storage.All[links.DomainStatus](db.Reader(t.Context()),
		`SELECT status FROM custom_domains UNION ALL SELECT hostname FROM released_hostnames`)
	if want := []links.DomainStatus{links.DomainActive, links.DomainMoved, links.DomainReady, links.DomainPending}; err != nil || !slices.Equal(got, want) {
		t.Errorf("%q, %v", got, err)
	}
}
