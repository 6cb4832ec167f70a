package pagetest

import (
	"net/http"
	"testing"

	"tapline/node/frame/auth"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/testenv/nodetest"
)

// Enter signs in by a link, which costs no password hash.
func Enter(t testing.TB, n *nodetest.Node, to auth.Recipient) *Client {
	t.Helper()
	link, err := n.Accounts.NewLoginLink(t.Context(), to)
	if err != nil {
		t.Fatal(err)
	}
	c := NewClient(n)
	c.Get(link.URL).Want(http.StatusSeeOther)
	return c
}

// Orchard returns a node with one account, its app and its link, and the owner's browser.
func Orchard(t *testing.T, settings ...string) (*nodetest.Node, nodetest.Account, *Client) {
	t.Helper()
	t.Parallel()
	n := nodetest.Start(t, settings...)
	account := n.NewAccountWithApp("orchard", `{"slug":"pears","target":"https://orchard.example/pears"}`)
	return n, account, Enter(t, n, auth.Recipient{Username: "orchard"})
}

// Teammate adds a person to an account's team, and returns their browser.
func Teammate(t testing.TB, n *nodetest.Node, accountID int64, email string, role accounts.Role) (*Client, accounts.Person) {
	t.Helper()
	var person accounts.Person
	n.Write(func(tx *storage.Tx) (err error) {
		if person, err = accounts.CreatePerson(tx, accounts.Person{Email: email}); err != nil {
			return err
		}
		return accounts.PlaceOnTeam(tx, accounts.Membership{AccountID: accountID, PersonID: person.ID, Role: role})
	})
	return Enter(t, n, auth.Recipient{Email: email}), person
}

// Invite asks someone onto the team of Orchard.
func Invite(owner *Client, email, role string) (link string) {
	owner.T.Helper()
	return owner.Post("/dashboard/orchard/settings/invites", "email", email, "role", role).Follow().Secret()
}
