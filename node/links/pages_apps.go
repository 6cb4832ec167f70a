package links

import (
	"encoding/json"

	"tapline/node/frame/ui"
	"tapline/storage/links"
)

var (
	appsPage        = ui.NewPage(files, "templates/apps.html")
	newAppPage      = ui.NewPage(files, "templates/app-new.html")
	appSettingsPage = ui.NewPage(files, "templates/app-heading.html", "templates/app-settings.html")
)

// appTab is the data of a page under an app's heading.
type appTab struct {
	App  links.App
	Body any
}

func onAppPage(handle func(*ui.Visit, links.App) error) ui.Handler {
	return func(v *ui.Visit) error {
		app, err := links.AppByID(v.DB(), v.Account.ID, v.Param("app"))
		if err != nil {
			return err
		}
		return handle(v, app)
	}
}

func showApps(v *ui.Visit) error {
	all, err := links.Apps(v.DB(), v.Account.ID)
	if err != nil {
		return err
	}
	return v.Render(appsPage, "Apps", ui.PaginateAll(v, all))
}

func (s *Service) showNewApp(v *ui.Visit) error {
	form := s.appForm("Create the app", links.App{}).Fill(v, v.Path("new-app"), links.AppDefaults())
	return v.Render(newAppPage, "New app", form)
}

func (s *Service) saveNewApp(v *ui.Visit) error {
	body, err := s.appForm("", links.App{}).Read(v, nil)
	if err != nil {
		return err
	}
	app, err := s.commands.CreateApp(v.Context(), v.Change("", body))
	if err != nil {
		return err
	}
	return v.Done(v.Path("apps", app.ID), "The app is created.")
}

func (s *Service) showAppSettings(v *ui.Visit, app links.App) error {
	form := s.appForm("Save", app).Fill(v, v.Path("apps", app.ID, "settings"), app.AppSettings)
	return v.Render(appSettingsPage, app.Name, appTab{app, form})
}

func (s *Service) saveAppSettings(v *ui.Visit, app links.App) error {
	body, err := s.appForm("", app).Read(v, app.AppSettings)
	if err != nil {
		return err
	}
	if v.PostForm.Get(forgetMetaKey) == "true" && body[metaKeyField] == nil {
		body[metaKeyField] = json.RawMessage("null")
	}
	if _, err := s.commands.UpdateApp(v.Context(), v.Change(app.ID, body)); err != nil {
		return err
	}
	return v.Done(v.Path("apps", app.ID), "The app is saved.")
}

func (s *Service) removeApp(v *ui.Visit, app links.App) error {
	if _, err := s.commands.DeleteApp(v.Context(), v.Change(app.ID, nil)); err != nil {
		return err
	}
	return v.Done(v.Path("apps"), "The app is deleted. Its links now lead to the default app.")
}
