package nodetest

import (
	"net/http"
	"testing"

	"tapline/node/demo"
	"tapline/node/frame/change"
	"tapline/testenv"
	"tapline/testenv/apitest"
)

// Account is an account with a client for each of its keys.
type Account struct {
	ID         int64
	Username   string
	AppID      string // of the app that NewAccountWithApp made
	Owner, SDK apitest.Client
}

// NewAccount creates an account with no app.
func (n *Node) NewAccount(username string) Account {
	n.t.Helper()
	account, keys, err := n.Issuer.CreateAccount(n.t.Context(), change.Operator, username, username+"@example.com")
	if err != nil {
		n.t.Fatal(err)
	}
	return Account{
		ID: account.ID, Username: username,
		Owner: n.Visitor().WithKey(keys.Account), SDK: n.Visitor().WithKey(keys.SDK),
	}
}

// NewAccountWithApp creates an account with apitest.App, and a link for each JSON body.
func (n *Node) NewAccountWithApp(username string, links ...string) Account {
	n.t.Helper()
	account := n.NewAccount(username)
	account.AppID = account.Owner.Post("apps", apitest.App).Want(http.StatusCreated).Field("id")
	for _, link := range links {
		account.Owner.Post("links", link).Want(http.StatusCreated)
	}
	return account
}

// ServerKey makes a server key with an access, and returns a client that sends it unsigned.
func (a Account) ServerKey(access string) apitest.Client {
	a.Owner.T.Helper()
	made := a.Owner.Post("server-keys", map[string]string{"name": "Server", "access": access}).Want(http.StatusCreated)
	return a.Owner.WithKey(made.Field("key")).Plain()
}

// SignApps gives every app of every account a certificate.
func (n *Node) SignApps() {
	n.t.Helper()
	n.Exec(`UPDATE apps SET android_sha256_fingerprints = json_array(?)`, apitest.Fingerprint)
}

// Acme makes the test parallel, and returns a node, early in a minute, with the empty account acme.
func Acme(t *testing.T, settings ...string) (*Node, Account) {
	t.Helper()
	t.Parallel()
	n := Start(t, settings...)
	n.NextMinute()
	account := n.NewAccount("acme")
	return n, account
}

const quickDemoTaps = 100

// CreateDemo creates the demo account with a history.
func (n *Node) CreateDemo(taps, days int) demo.Created {
	n.t.Helper()
	if taps > quickDemoTaps {
		testenv.Slow(n.t, "generates a long history")
	}
	created, err := n.Demo.Create(n.t.Context(), demo.Size{Taps: taps, Days: days})
	if err != nil {
		n.t.Fatal(err)
	}
	return created
}
