package links

import (
	"cmp"
	"slices"

	"tapline/node/frame/ui"
	"tapline/storage/links"
)

const (
	fileChecksPerMinute = 10
	hiddenKey           = "dtg_pub_…"
)

var setupPage = ui.NewPage(files, "templates/app-heading.html", "templates/app-setup.html")

// setupProgress is the part of the page that keeps itself fresh.
type setupProgress struct {
	Steps          []SetupStep
	Done, Required int
	Callers        []Caller
	Problems       []CallProblem
}

// shownWay is the chosen way, among its family's and the other families.
type shownWay struct {
	Way
	Families, Variants []Way
	Steps              []Instruction

	HasKey        bool
	LongLinksOnly bool // Branch's SDKs cannot create short links with the key
	NeedsHTTPS    bool // Branch's Android SDK would not call this node
	NoHost        bool // no host's association files can list the app
}

func (w shownWay) IsServer() bool { return w.Family == serverFamily }

func (s *Service) showSetup(v *ui.Visit, app links.App) error {
	if v.Quiet = v.Query("part") == "live"; v.Quiet {
		progress, err := s.readProgress(v, app)
		if err != nil {
			return err
		}
		return v.RenderPart(setupPage, "live", progress)
	}
	return s.renderSetup(v, app, filesToCheck(s.hosts, v.Account, app))
}

func (s *Service) checkFiles(v *ui.Visit, app links.App) error {
	if err := s.fileChecks.Take(v, v.Person.ID); err != nil {
		return err
	}
	served := filesToCheck(s.hosts, v.Account, app)
	if checker := s.FileChecker; checker != nil {
		checker.Check(v.Context(), served)
	}
	return s.renderSetup(v, app, served)
}

func (s *Service) renderSetup(v *ui.Visit, app links.App, served []CheckedFile) error {
	progress, err := s.readProgress(v, app)
	if err != nil {
		return err
	}
	way, err := s.chosenWay(v, app)
	if err != nil {
		return err
	}
	return v.Render(setupPage, app.Name, appTab{app, struct {
		Progress setupProgress
		Way      shownWay
		Files    []CheckedFile
		CanCheck bool // the files
	}{progress, way, served, s.FileChecker != nil}})
}

func (s *Service) readProgress(v *ui.Visit, app links.App) (setupProgress, error) {
	seen, err := links.ProgressOfApp(v.DB(), app)
	if err != nil {
		return setupProgress{}, err
	}
	listing, err := ReadAssociationFiles(v.DB(), s.hosts, v.Account)
	if err != nil {
		return setupProgress{}, err
	}
	progress := setupProgress{
		Steps: SetupSteps(app, seen, listing), Callers: callersOf(seen.Calls), Problems: CallProblems(seen.Calls),
	}
	for _, step := range progress.Steps {
		if step.Optional {
			continue
		}
		if progress.Required++; step.Done {
			progress.Done++
		}
	}
	return progress, nil
}

func (s *Service) chosenWay(v *ui.Visit, app links.App) (shownWay, error) {
	key, text, err := KeyForApps(v.DB(), s.issuer, v.Account.ID)
	if err != nil {
		return shownWay{}, err
	}
	if !v.CanEdit() {
		text = ""
	}
	w := shownWay{Way: wayByID(v.Query("sdk")), HasKey: text != ""}
	w.Steps = w.steps(fillingFor(s.hosts, v.Account, app, cmp.Or(text, hiddenKey)))
	w.Families = slices.CompactFunc(slices.Clone(ways), func(a, b Way) bool { return a.Family == b.Family })
	w.Variants = slices.DeleteFunc(slices.Clone(ways), func(o Way) bool { return o.Family != w.Family || o.Variant == "" })
	w.NoHost = !w.IsServer() && len(s.hosts.AppOrigins(v.Account)) == 0
	if w.Family == branchFamily {
		w.LongLinksOnly = w.HasKey && !key.MayCreateLinks()
		w.NeedsHTTPS = s.hosts.Base.Scheme != "https" && w.ID != "branch-ios"
	}
	return w, nil
}
