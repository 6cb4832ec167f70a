package sdkapi

import (
	"cmp"
	"strings"

	"tapline/node/decisions/attribution"
	"tapline/node/decisions/routing"
	"tapline/node/decisions/useragent"
	"tapline/node/frame/api"
	"tapline/node/frame/refusal"
	"tapline/node/frame/visitor"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/links"
)

const maxOpenedURLBytes = 16 << 10

// OpenedURL is the body of an open that names its link by URL.
type OpenedURL struct {
	URL string `json:"url" openapi:"required" jsonschema:"The URL that opened the app, whole. At most 16 KB."`
	PingRequest
	InstallID       storage.Text `json:"install_id" cut:"64"`
	OSVersion       storage.Text `json:"os_version" cut:"32"`
	DeviceModel     storage.Text `json:"device_model" cut:"128"`
	Language        storage.Text `json:"language" cut:"128"`
	SessionID       storage.Text `json:"session_id" cut:"128"`
	LaunchReferrer  storage.Text `json:"launch_referrer" cut:"512"`
	ClientTimestamp storage.Time `json:"client_timestamp" jsonschema:"When the link opened, by the device's clock."`
	ClientOpenID    storage.Text `json:"client_open_id" match:"[A-Za-z0-9_-]{8,64}" jsonschema:"Such as a UUID. An open that is sent again with it counts once."`
	Record          *bool        `json:"record" jsonschema:"false gets the answer and stores nothing."`
}

// Opened is what an app should show for a URL, with the link's rules applied.
type Opened struct {
	Destination
	Metadata     storage.JSON `json:"metadata" openapi:"object"`
	CustomParams storage.JSON `json:"custom_params" openapi:"object"`
	URL          string       `json:"url"`
	Target       storage.Text `json:"target"`
	Type         links.Kind   `json:"type"`
	ClickID      storage.Text `json:"click_id" jsonschema:"The click that the open counts as. Null if nothing was stored."`
	OpenedAt     storage.Time `json:"opened_at" openapi:"required"`

	// Arrival is for the dialects that say more of the link.
	Arrival *installs.Arrival `json:"-"`
}

// opening is a URL of a live link, with the click and the open that it makes.
type opening struct {
	OpenedURL
	link  *routing.Link
	asked clickRequest
	click ingest.SDKClick
}

func (o *opening) records() bool { return o.Record == nil || *o.Record }

func (s *Service) openURL(call *api.Call) (any, error) {
	o, err := s.readOpening(call)
	if err != nil {
		return nil, err
	}
	tap, err := s.findTap(call, o.asked.ClickID)
	if err != nil {
		return nil, err
	}
	if tap != nil && tap.LinkSeq != o.link.Seq {
		tap, o.asked.ClickID = nil, ""
	}
	storesClick := s.place(call, &o.click.Tap, o.link, &o.asked)
	answer := o.answer(call, tap)
	if !o.records() {
		return answer, nil
	}
	open, err := s.recordOpening(call, o, storesClick)
	if err != nil {
		return nil, err
	}
	answer.ClickID, answer.OpenedAt = open.ClickID, open.CreatedAt
	noteOpen(call, o.link, o.OS)
	return answer, nil
}

// readOpening never puts the URL in an error: one that is not ours may hold a sign-in token.
func (s *Service) readOpening(call *api.Call) (*opening, error) {
	o := &opening{OpenedURL: api.ReadLeniently[OpenedURL](call)}
	switch o.URL = strings.TrimSpace(o.URL); {
	case o.URL == "":
		return nil, refusal.InvalidField("url", "is required")
	case len(o.URL) > maxOpenedURLBytes:
		return nil, refusal.InvalidField("url", "must be at most %d bytes", maxOpenedURLBytes)
	case call.Fields.Has("record") && o.Record == nil:
		return nil, refusal.InvalidField("record", "must be true or false")
	case call.Fields.Has("client_open_id") && o.ClientOpenID == "":
		return nil, refusal.InvalidField("client_open_id", "must be 8 to 64 letters, digits, _ or -")
	}
	mention, query := attribution.ReadOpened(s.hosts, call.Account.Username, o.URL)
	if mention.Slug == "" {
		return nil, refusal.NotFound("This URL is not a link of this account")
	}
	if query.Get("dtg_nt") == "1" {
		o.Record = new(false)
	}
	err := s.completeDevice(call, &o.OpenedURL)
	if err != nil {
		return nil, err
	}
	o.asked = clickRequest{
		Slug: mention.Slug + "/" + mention.Path, ClickID: mention.ClickID, IsMobileApp: "true",
		Platform: o.OS, OSVersion: o.OSVersion, DeviceModel: o.DeviceModel, DeviceID: o.DeviceID, SessionID: o.SessionID,
		Language: o.Language, ClientClickTime: o.ClientTimestamp, LaunchReferrer: o.LaunchReferrer,
	}
	if class := visitor.Agent(call.UserAgent()).OfApp().Class; class.IsMobile() {
		o.asked.DeviceType = storage.Text(class)
	}
	if mention.Firebase {
		o.link, query, err = s.firebaseLink(call, o, query)
	} else {
		o.link, err = s.openedLink(call, o, query)
	}
	if err != nil {
		return nil, err
	}
	o.click = o.asked.report(call, o.link, query)
	return o, nil
}

// completeDevice takes what the link's rules ask, and the body does not say, from the call and then from the install.
func (s *Service) completeDevice(call *api.Call, o *OpenedURL) error {
	if accepted := call.Header.Get("Accept-Language"); useragent.Language(accepted) != "" {
		o.Language = cmp.Or(o.Language, storage.Text(storage.Cut(accepted, 128)))
	}
	if o.OS != "" && o.DeviceModel != "" && o.Language != "" {
		return nil
	}
	q := s.replica.DB.Reader(call.Context())
	install, err := storage.Optional(installs.ByID(q, call.Account.ID, string(o.InstallID)))
	if install == nil && err == nil && o.DeviceID != "" {
		install, err = storage.Optional(installs.ByDevice(q, call.Account.ID, o.DeviceID))
	}
	if install != nil && (o.OS == "" || installs.PlatformOf(o.OS) == installs.PlatformOf(install.OS)) {
		o.OS, o.DeviceModel = cmp.Or(o.OS, install.OS), cmp.Or(o.DeviceModel, install.DeviceModel)
		o.Language = cmp.Or(o.Language, install.Language)
	}
	return err
}

// answer follows the tap that opened the app, if there was one. The stored tap may be nil.
func (o *opening) answer(call *api.Call, stored *clicks.Linked) Opened {
	tap := o.click.Tap
	switch {
	case stored != nil:
		tap = stored.Tap
	case tap.ID == o.asked.ClickID: // its row is not here, but the URL that it made names the screen
		tap.LinkParams.DeepLink = cmp.Or(tap.LinkParams.DeepLink, o.link.RouteIn(o.URL))
		routing.ApplyRules(&tap, &o.link.Link, o.asked.ruledModel(call))
	}
	arrival := installs.ArrivalOf(tap, o.link.Link, o.OS)
	link := arrival.Link
	return Opened{
		Destination: destination(call.Account, arrival.Tap), Arrival: arrival, OpenedAt: call.Received,
		Metadata: link.Metadata, CustomParams: customParams(arrival),
		URL: o.link.WholeURL(), Target: link.Target, Type: link.Kind,
	}
}

// recordOpening returns the open as it is stored. The primary drops a repeat that this replica cannot tell yet.
func (s *Service) recordOpening(call *api.Call, o *opening, storesClick bool) (activity.Open, error) {
	first, err := activity.OpenByClientID(s.replica.DB.Reader(call.Context()), call.Account.ID, o.ClientOpenID)
	if err != nil {
		return activity.Open{}, err
	} else if first != nil {
		return *first, nil
	}
	sent := OpenRequest{ClickID: storage.Text(o.click.Tap.ID), InstallID: o.InstallID, PingRequest: o.PingRequest}
	record := ingest.LinkOpen{Open: sent.row(call, o.link)}
	record.Open.ClientOpenID = o.ClientOpenID
	if storesClick {
		record.Click = &o.click
	}
	return record.Open, ingest.LinkOpens.AppendSynced(s.outbox, &record)
}
