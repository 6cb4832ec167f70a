// Package auth signs people in, and changes their logins and their teams. Every
// change is checked and made on the primary, which is sent only hashes of secrets.
package auth

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"net/mail"
	"strings"

	"tapline/node/core"
	"tapline/node/decide"
	"tapline/node/manage"
	"tapline/node/refusal"
	"tapline/node/secret"
	"tapline/storage"
	"tapline/storage/logins"
	"tapline/storage/people"
	"tapline/storage/retention"
)

// Done is the result of a command that has none.
type Done struct{}

// Service can be called on any node.
type Service struct {
	// Providers are those that the operator has set up.
	Providers []*Provider

	SetRole, RemoveFromTeam decide.Command[TeamChange, Done]
	RevokeInvite            decide.Command[manage.Change, Done]
	EndSession              decide.Command[SessionRef, Done]
	DeleteAccount           decide.Command[manage.Actor, Done]
	DeleteMessage           decide.Command[string, Done]

	core     *core.Core
	manage   *manage.Manager
	tokenKey []byte

	beginSession  decide.Command[newSession, logins.Session]
	noteFailure   decide.Command[failure, Done]
	presentToken  decide.Command[presented, *logins.Session]
	register      decide.Command[registration, people.Person]
	issueCode     decide.Command[codeRequest, issuedCode]
	resetPassword decide.Command[passwordReset, Done]
	changeLogin   decide.Command[loginChange, Done]
	deleteLogin   decide.Command[SessionRef, Done]
	invite        decide.Command[newInvite, Done]
	acceptInvite  decide.Command[acceptance, Done]
	addMessage    decide.Command[people.Message, Done]
}

// New defines the commands.
func New(c *core.Core, m *manage.Manager, tables *retention.Catalog) *Service {
	return &Service{
		Providers:      providers(c),
		SetRole:        decide.Define(c.Cluster, "team.set_role", setRole),
		RemoveFromTeam: decide.Define(c.Cluster, "team.remove", removeFromTeam),
		RevokeInvite:   decide.Define(c.Cluster, "invites.revoke", revokeInvite),
		EndSession:     decide.Define(c.Cluster, "logins.end", endSession),
		DeleteAccount: decide.Define(c.Cluster, "accounts.delete", func(tx *storage.Tx, actor manage.Actor) (Done, error) {
			return Done{}, deleteAccount(tx, *tables, actor)
		}),
		DeleteMessage: decide.Define(c.Cluster, "messages.delete", deleteMessage),

		core: c, manage: m,
		tokenKey: cmp.Or(secret.Secret(c.Settings.Visitors.JWTSecret), c.Secret).Key("session tokens"),

		beginSession:  decide.Define(c.Cluster, "logins.begin", beginSession),
		noteFailure:   decide.Define(c.Cluster, "logins.failed", noteFailure),
		presentToken:  decide.Define(c.Cluster, "logins.present", presentToken),
		register:      decide.Define(c.Cluster, "people.register", register),
		issueCode:     decide.Define(c.Cluster, "logins.issue_code", issueCode),
		resetPassword: decide.Define(c.Cluster, "people.reset_password", resetPassword),
		changeLogin:   decide.Define(c.Cluster, "people.change", changeLogin),
		deleteLogin:   decide.Define(c.Cluster, "people.delete", deleteLogin),
		invite:        decide.Define(c.Cluster, "invites.create", invite),
		acceptInvite:  decide.Define(c.Cluster, "invites.accept", acceptInvite),
		addMessage:    decide.Define(c.Cluster, "messages.add", addMessage),
	}
}

// newToken returns 130 random bits as text, and what they are stored as.
func newToken() (token string, hash []byte) {
	token = rand.Text()
	return token, hashToken(token)
}

func hashToken(token string) []byte {
	hash := sha256.Sum256([]byte(token))
	return hash[:]
}

// FoldEmail returns an address as it is stored and compared.
func FoldEmail(email string) string { return strings.ToLower(strings.TrimSpace(email)) }

func checkEmail(email string) error {
	if address, err := mail.ParseAddress(email); err != nil || address.Address != email || len(email) > 254 {
		return refusal.InvalidField("email", "must be an email address")
	}
	return nil
}

// absent returns nil for a read that found nothing, and present for one that found something.
func absent[T any](found T, err error) func(present error) error {
	return func(present error) error {
		if row, err := storage.Optional(found, err); row == nil {
			return err
		}
		return present
	}
}
