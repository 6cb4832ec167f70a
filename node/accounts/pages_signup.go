package accounts

import (
	"net/http"

	"tapline/node/frame/auth"
	"tapline/node/frame/fields"
	"tapline/node/frame/ui"
	"tapline/node/frame/web"
	"tapline/storage/accounts"
)

var (
	signUpPage = ui.NewPage(files, "templates/sign-up.html", "templates/providers.html")

	usernameField = ui.Field{Name: "username", Label: "Account name", Required: true, Placeholder: "acme",
		Hint: "It is part of every link, and cannot be changed later."}
	newPasswordField = ui.Field{
		Name: "password", Label: "Password", Kind: ui.Password, Required: true, Autocomplete: "new-password",
		Hint: auth.PasswordRule,
	}

	setupForm = ui.Single("", "You will own the first account, and be the operator of this Tapline.",
		"Create the account", usernameField, emailField,
		ui.Field{
			Name: "password", Label: "Password", Kind: ui.Password, Required: true, Autocomplete: "new-password",
			Hint: "At least 12 characters.",
		})
	signUpForm     = ui.Single("", "", "Create the account", usernameField, emailField, newPasswordField)
	newAccountForm = ui.Single("Account",
		"An account has its own apps, links, keys and team.", "Create the account", usernameField)
)

func postedNewcomer(v *ui.Visit) auth.Newcomer {
	return auth.Newcomer{Actor: v.Actor(), Email: v.PostForm.Get("email"), Password: v.PostForm.Get("password")}
}

// welcome opens a new account at its first steps.
func welcome(v *ui.Visit, keys auth.Keys) error {
	return v.Reveal(ui.AccountPath(auth.FoldEmail(v.PostForm.Get("username")), "start"),
		"Your account is ready. This is its key for your servers, shown only now; Settings can make a new one.",
		keys.Account)
}

func (p *entryPages) showSetup(v *ui.Visit) error {
	if err := p.auth.CheckSetup(v.Context(), v.Query("token")); err != nil {
		if limited := p.tries.Take(v, v.Client()); limited != nil {
			return limited
		}
		return err
	}
	return v.RenderForms("Set up Tapline", setupForm.Fill(v, setupPath(v.Query("token")), nil))
}

func (p *entryPages) setUp(v *ui.Visit) error {
	person, keys, err := p.auth.SetUp(v.Context(), v.Query("token"), v.PostForm.Get("username"), postedNewcomer(v))
	if err == nil {
		err = p.beginSession(v, person, accounts.ByPassword)
	}
	if err != nil {
		return err
	}
	return welcome(v, keys)
}

// bootstrap is the setup page for a script.
func (p *entryPages) bootstrap(v *ui.Visit) error {
	token := v.Header.Get("X-Bootstrap-Token")
	if err := p.auth.CheckSetup(v.Context(), token); err != nil {
		return err
	}
	body, err := v.ReadJSON()
	if err != nil {
		return err
	}
	var check fields.Check
	request := fields.Strict[struct {
		Email    string `json:"email"`
		Password string `json:"password"`
		Username string `json:"username"`
	}](&check, body)
	if err := check.Err(); err != nil {
		return err
	}
	who := auth.Newcomer{Actor: v.Actor(), Email: request.Email, Password: request.Password}
	person, keys, err := p.auth.SetUp(v.Context(), token, request.Username, who)
	if err != nil {
		return err
	}
	return web.WriteJSON(v.Writer, http.StatusCreated, struct {
		OK       bool   `json:"ok"`
		Email    string `json:"email"`
		Username string `json:"username"`
		APIKey   string `json:"api_key"`
		SDKKey   string `json:"sdk_key"`
		Demo     bool   `json:"demo"`
	}{true, person.Email, auth.FoldEmail(request.Username), keys.Account, keys.SDK, false})
}

func (p *entryPages) showSignUp(v *ui.Visit) error {
	if err := p.auth.CheckSignups(); err != nil {
		return err
	}
	var known auth.Newcomer
	if v.Stashed(newcomerCookie, &known) {
		form := ui.Single("", "You will sign in as "+known.Email+".", "Create the account", usernameField)
		return v.RenderForms("Name your account", form.Fill(v, ui.Prefix+"/sign-up", nil))
	}
	return v.Render(signUpPage, "Create an account", signUpForm.Fill(v, ui.Prefix+"/sign-up", nil))
}

func (p *entryPages) signUp(v *ui.Visit) error {
	who, method := postedNewcomer(v), accounts.ByPassword
	if known := (auth.Newcomer{Actor: v.Actor()}); v.Stashed(newcomerCookie, &known) {
		who, method = known, accounts.ByProvider
	}
	person, keys, err := p.auth.SignUp(v.Context(), v.PostForm.Get("username"), who)
	if err == nil {
		err = p.beginSession(v, person, method)
	}
	if err != nil {
		return err
	}
	v.Unstash(newcomerCookie)
	return welcome(v, keys)
}

func (p *entryPages) showNewAccount(v *ui.Visit) error {
	if !p.auth.MayAddAccount(v.Person) {
		return p.auth.CheckSignups()
	}
	return v.RenderForms("New account", newAccountForm.Fill(v, ui.Prefix+"/new-account", nil))
}

func (p *entryPages) addAccount(v *ui.Visit) error {
	keys, err := p.auth.AddAccount(v.Context(), v.Actor(), v.Person, v.PostForm.Get("username"))
	if err != nil {
		return err
	}
	return welcome(v, keys)
}

// setupPath is the page that makes the first account.
func setupPath(token string) string { return withToken("/setup", token) }
