package settings

import (
	"errors"
	"net/mail"
	"net/url"
)

// Dashboard is how people sign in, and how mail reaches them.
type Dashboard struct {
	OpenSignups    bool   `env:"OPEN_SIGNUPS" help:"Let anyone create an account."`
	BootstrapToken string `env:"BOOTSTRAP_TOKEN" help:"The token of the setup link. Default: derived from CLUSTER_SECRET."`

	SignInRateLimit  int `env:"SIGN_IN_RATE_LIMIT" default:"10" help:"Tries at signing in, signing up or setting up, a minute for each client address. 0 is no limit."`
	ResetRateLimit   int `env:"RESET_RATE_LIMIT" default:"5" help:"Requests for a password reset, a minute for each client address."`
	MailRateLimit    int `env:"MAIL_RATE_LIMIT" default:"3" help:"Reset mails a minute to each email address."`
	InviteRateLimit  int `env:"INVITE_RATE_LIMIT" default:"60" help:"Invitations an hour from each person."`
	ContactRateLimit int `env:"CONTACT_RATE_LIMIT" default:"5" help:"Contact messages an hour from each client address."`

	EmailFrom    string `env:"EMAIL_FROM" help:"The sender of mail, such as Tapline <tapline@example.com>."`
	ResendAPIKey string `env:"RESEND_API_KEY" help:"Send mail through Resend."`
	ResendURL    string `env:"RESEND_URL" help:"Resend's endpoint. Default: https://api.resend.com/emails."`
	SMTPURL      string `name:"smtp-url" env:"SMTP_URL" help:"Send mail through smtp://user:password@host:587 (STARTTLS) or smtps://user:password@host:465."`

	GoogleClientID     string `env:"GOOGLE_CLIENT_ID" help:"With its secret, enables sign-in with Google."`
	GoogleClientSecret string `env:"GOOGLE_CLIENT_SECRET" help:"The secret of that client."`
	OIDCIssuer         string `env:"OIDC_ISSUER" help:"With a client id and secret, enables sign-in with this OpenID Connect provider."`
	OIDCClientID       string `env:"OIDC_CLIENT_ID" help:"Tapline's client id at that provider."`
	OIDCClientSecret   string `env:"OIDC_CLIENT_SECRET" help:"The secret of that client."`
	OIDCName           string `env:"OIDC_NAME" default:"single sign-on" help:"What the sign-in page calls that provider."`
}

func (d *Dashboard) complete(s *Settings) error {
	if d.ResendURL == "" && !s.Node.Offline {
		d.ResendURL = "https://api.resend.com/emails"
	}
	_, badSender := mail.ParseAddress(d.EmailFrom)
	smtp, badSMTP := url.Parse(d.SMTPURL)
	return errors.Join(
		demand(min(d.SignInRateLimit, d.ResetRateLimit, d.MailRateLimit, d.InviteRateLimit, d.ContactRateLimit) >= 0,
			"a rate limit of the dashboard must not be negative"),
		demand(d.BootstrapToken == "" || len(d.BootstrapToken) >= 16, "BOOTSTRAP_TOKEN must be at least 16 characters"),
		demand(d.ResendAPIKey == "" || d.SMTPURL == "", "set RESEND_API_KEY or SMTP_URL, and not both"),
		demand(d.ResendAPIKey+d.SMTPURL+d.EmailFrom == "" || badSender == nil,
			"EMAIL_FROM must be the address that mail is sent from"),
		demand(d.SMTPURL == "" || badSMTP == nil && (smtp.Scheme == "smtp" || smtp.Scheme == "smtps") && smtp.Hostname() != "",
			"SMTP_URL must be smtp://user:password@host:587 or smtps://user:password@host:465"),
		checkURL("RESEND_URL", d.ResendURL),
		checkURL("OIDC_ISSUER", d.OIDCIssuer),
		demand((d.GoogleClientID == "") == (d.GoogleClientSecret == ""),
			"GOOGLE_CLIENT_ID and GOOGLE_CLIENT_SECRET go together"),
		demand(d.OIDCIssuer+d.OIDCClientID+d.OIDCClientSecret == "" ||
			d.OIDCIssuer != "" && d.OIDCClientID != "" && d.OIDCClientSecret != "",
			"OIDC_ISSUER, OIDC_CLIENT_ID and OIDC_CLIENT_SECRET go together"),
	)
}
