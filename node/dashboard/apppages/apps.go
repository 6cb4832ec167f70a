package apppages

import (
	"tapline/node/dashboard/ui"
	"tapline/storage/apps"
)

var (
	listPage     = ui.NewPage(files, "templates/list.html")
	newPage      = ui.NewPage(files, "templates/new.html")
	settingsPage = ui.NewPage(files, "templates/heading.html", "templates/settings.html")
)

// tab is the data of a page under an app's heading.
type tab struct {
	App  apps.App
	Body any
}

func onApp(handle func(*ui.Visit, apps.App) error) ui.Handler {
	return func(v *ui.Visit) error {
		app, err := apps.ByID(v.DB(), v.Account.ID, v.Param("app"))
		if err != nil {
			return err
		}
		return handle(v, app)
	}
}

func showList(v *ui.Visit) error {
	all, err := apps.OfAccount(v.DB(), v.Account.ID)
	if err != nil {
		return err
	}
	return v.Render(listPage, "Apps", ui.PaginateAll(v, all))
}

func showNew(v *ui.Visit) error {
	return v.Render(newPage, "New app", appForm(v, "Create the app").Fill(v, v.Path("new-app"), apps.Defaults()))
}

func (p *pages) create(v *ui.Visit) error {
	body, err := appForm(v, "").Read(v, nil)
	if err != nil {
		return err
	}
	app, err := p.manage.CreateApp(v.Context(), v.Change("", body))
	if err != nil {
		return err
	}
	return v.Done(v.Path("apps", app.ID), "The app is created.")
}

func showSettings(v *ui.Visit, app apps.App) error {
	return v.Render(settingsPage, app.Name, tab{app, appForm(v, "Save").Fill(v, v.Path("apps", app.ID, "settings"), app.Settings)})
}

func (p *pages) save(v *ui.Visit, app apps.App) error {
	body, err := appForm(v, "").Read(v, app.Settings)
	if err == nil {
		_, err = p.manage.UpdateApp(v.Context(), v.Change(app.ID, body))
	}
	if err != nil {
		return err
	}
	return v.Done(v.Path("apps", app.ID), "The app is saved.")
}

func (p *pages) delete(v *ui.Visit, app apps.App) error {
	if _, err := p.manage.DeleteApp(v.Context(), v.Change(app.ID, nil)); err != nil {
		return err
	}
	return v.Done(v.Path("apps"), "The app is deleted. Its links now lead to the default app.")
}
