package accounts_test

import (
	"testing"

	"tapline/storage/accounts"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

func TestAllowedRedirectHosts(t *testing.T) {
	n, acme := nodetest.Acme(t)
	acme.Owner.Get("account").Want(200).Has("allowed_redirect_hosts", "[]")
	const want = `["shop.example","*.cdn.example","xn--bcher-kva.example"]`
	acme.Owner.Put("account", `{"allowed_redirect_hosts":[" Shop.Example.","*.cdn.example","bücher.example","shop.example"]}`).Want(200)
	acme.Owner.Put("account", `{}`).Has("allowed_redirect_hosts", want)
	for _, host := range []string{"", "*", "*.com", "a.*.example", "https://shop.example", "shop.example/p", "shop.example:80"} {
		acme.Owner.Put("account", `{"allowed_redirect_hosts":["`+host+`"]}`).WantInvalid("allowed_redirect_hosts")
	}
	acme.Owner.Get("account").Has("allowed_redirect_hosts", want)

	account, err := accounts.ByID(n.DB.Reader(t.Context()), acme.ID)
	if err != nil {
		t.Fatal(err)
	}
	for host, allowed := range map[string]bool{
		"shop.example": true, "a.b.cdn.example": true, "a.shop.example": false, "myshop.example": false,
		"cdn.example": false, "mycdn.example": false,
	} {
		if account.AllowsRedirectTo(host) != allowed {
			t.Errorf("%s: want %v", host, allowed)
		}
	}
	acme.Owner.Put("account", `{"allowed_redirect_hosts":null}`).Has("allowed_redirect_hosts", "[]")
}

func TestTheTestEnvironmentIsASecondAccount(t *testing.T) {
	n, acme := nodetest.Acme(t)
	acme.Owner.Post("apps", apitest.App).Want(201)
	acme.Owner.Post("link-templates", `{"name":"Sale"}`).Want(201)
	acme.Owner.Post("links", `{"slug":"live"}`).Want(201)
	acme.Owner.Post("account/test-environment/regenerate-key", nil).Want(404)

	created := acme.Owner.Post("account/test-environment", nil).Want(201).Has("username", "t-acme")
	test := n.Visitor().WithKey(created.Field("api_key"))
	n.Visitor().WithKey(created.Field("sdk_key")).Get("sdk-config").Has("environment", "test").Has("username", "t-acme").
		Has("android_package", "com.orchard.app")
	test.Get("link-templates").Has("data.0.name", "Sale")
	test.Get("links").Has("data", "[]")
	test.Post("links", `{"slug":"trial"}`).Want(201)
	n.Visitor().Get("resolve/t-acme/trial").Want(200)
	acme.Owner.Get("links/trial").Want(404)

	acme.Owner.Get("account").Has("test_username", "t-acme").Has("environment", "live")
	acme.Owner.Post("account/test-environment", nil).WantError(409, "conflict")
	test.Post("account/test-environment", nil).Want(400)
	fresh := acme.Owner.Post("account/test-environment/regenerate-key", nil).Want(200).Field("api_key")
	test.Get("account").Want(401)
	test.WithKey(fresh).Get("account").Has("username", "t-acme")
	acme.Owner.Get("account").Want(200)
}
