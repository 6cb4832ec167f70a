package accounts

import (
	"net/http"

	"tapline/node/frame/fields"
	"tapline/node/frame/ui"
	"tapline/node/frame/web"
	"tapline/storage/accounts"
)

const contactPath = ui.Prefix + "/contact"

var (
	contactPage  = ui.NewPage(files, "templates/contact.html")
	messagesPage = ui.NewPage(files, "templates/messages.html")

	contactForm = ui.Single("", "", "Send the message",
		ui.Field{Name: "name", Label: "Name", Required: true, Autocomplete: "name"},
		ui.Field{Name: "email", Label: "Email address", Kind: ui.Email, Required: true, Autocomplete: "email"},
		ui.Field{Name: "subject", Label: "Subject"},
		ui.Field{Name: "message", Label: "Message", Kind: ui.Paragraph, Required: true})
)

func showContact(v *ui.Visit) error {
	if _, err := v.Resume(); err != nil {
		return err
	}
	form := contactForm.Fill(v, contactPath, accounts.Message{Email: v.Person.Email})
	return v.Render(contactPage, "Contact the operator", form)
}

func (p *entryPages) contact(v *ui.Visit) error {
	body, err := contactForm.Read(v, nil)
	if err == nil {
		err = p.storeMessage(v, body)
	}
	if err != nil {
		return err
	}
	return v.Done(contactPath, "Your message is with the operator.")
}

func (p *entryPages) contactAPI(v *ui.Visit) error {
	body, err := v.ReadJSON()
	if err == nil {
		err = p.storeMessage(v, body)
	}
	if err != nil {
		return err
	}
	return web.WriteJSON(v.Writer, http.StatusCreated, map[string]bool{"ok": true})
}

func (p *entryPages) storeMessage(v *ui.Visit, body fields.Object) error {
	if err := p.contacts.Take(v, v.Client()); err != nil {
		return err
	}
	return p.auth.Contact(v.Context(), body)
}

func showMessages(v *ui.Visit) error {
	page, err := ui.Paginate(v, func(limit, offset int) ([]accounts.Message, error) {
		return accounts.Messages(v.DB(), limit, offset)
	})
	if err != nil {
		return err
	}
	return v.Render(messagesPage, "Messages", page)
}

func (p *entryPages) deleteMessage(v *ui.Visit) error {
	if _, err := p.auth.DeleteMessage(v.Context(), v.Param("message")); err != nil {
		return err
	}
	return v.Done(ui.Prefix+"/admin/messages", "The message is deleted.")
}
