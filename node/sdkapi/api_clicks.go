package sdkapi

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"tapline/node/decisions/attribution"
	"tapline/node/decisions/devices"
	"tapline/node/decisions/routing"
	"tapline/node/decisions/useragent"
	"tapline/node/frame/api"
	"tapline/node/frame/core"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/frame/visitor"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/links"
)

// An app that opens later than this after a tap leaves the tap as it is.
const openPeriod = 24 * time.Hour

type clickRequest struct {
	Slug            string        `json:"slug" cut:"1024" openapi:"required"`
	ClickID         string        `json:"click_id"`
	Platform        storage.Text  `json:"platform" cut:"32"`
	OSVersion       storage.Text  `json:"os_version" cut:"32"`
	DeviceType      storage.Text  `json:"device_type" match:"(?i)ios|android|desktop|other"`
	IsMobileApp     storage.JSON  `json:"is_mobile_app"`
	Language        storage.Text  `json:"language" cut:"128"`
	DeviceModel     storage.Text  `json:"device_model" cut:"128"`
	DeviceID        storage.Text  `json:"device_id" cut:"128" identifier:""`
	SessionID       storage.Text  `json:"session_id" cut:"128"`
	UTMSource       storage.Text  `json:"utm_source"`
	UTMMedium       storage.Text  `json:"utm_medium"`
	UTMCampaign     storage.Text  `json:"utm_campaign"`
	UTMTerm         storage.Text  `json:"utm_term"`
	UTMContent      storage.Text  `json:"utm_content"`
	Metadata        storage.JSON  `json:"metadata"`
	LinkParams      fields.Object `json:"link_params"`
	ClientClickTime storage.Time  `json:"client_click_time"`
	LaunchReferrer  storage.Text  `json:"launch_referrer" cut:"512"`
}

// ClickReceipt names the click that a report counts as.
type ClickReceipt struct {
	Success bool   `json:"success"`
	ClickID string `json:"click_id"`
}

func (s *Service) click(call *api.Call) (any, error) {
	request := api.ReadLeniently[clickRequest](call)
	if request.Slug == "" {
		return nil, refusal.InvalidField("slug", "is required")
	}
	link, err := s.liveLink(call, request.Slug)
	if err != nil {
		return nil, err
	}
	report := request.report(call, link, request.query())
	if s.place(call, &report.Tap, link, &request) {
		if err := ingest.SDKClicks.AppendSynced(s.outbox, &report); err != nil {
			return nil, err
		}
	}
	return ClickReceipt{true, report.Tap.ID}, nil
}

// liveLink returns the link that a slug names as it was typed, with any path after it.
func (s *Service) liveLink(call *api.Call, typed string) (*routing.Link, error) {
	var app *links.App
	link, err := core.LiveLink(call.Context(), s.replica, typed, func(q storage.Querier, slug string) (links.Link, error) {
		link, err := links.ByTypedSlug(q, call.Account.ID, slug)
		if err != nil {
			return link, err
		}
		if app, err = links.AppByIDOrOldest(q, call.Account.ID, link.AppID); err != nil {
			return link, err
		}
		return links.WithTemplate(q, link)
	})
	if err != nil {
		return nil, err
	}
	return routing.Prepare(call.Account, link, app, s.hosts.LinkURL(call.Account, link.Slug)), nil
}

// place gives a reported click its id and time, and says whether to store it. It tells from
// the id alone whether the click follows a tap, which may still be in another node's outbox.
func (s *Service) place(call *api.Call, click *clicks.Tap, link *routing.Link, request *clickRequest) (store bool) {
	tapped, ours := s.clickIDs.Verify(call.Account.ID, request.ClickID)
	if !ours {
		click.ID, click.ClickedAt = s.clickIDs.New(call.Account.ID, call.Received), call.Received
		routing.ApplyRules(click, &link.Link, request.ruledModel(call))
		return true
	}
	click.ID, click.ClickedAt, click.Source = request.ClickID, tapped, clicks.MobileApp
	return call.Received.Sub(tapped) < openPeriod
}

// ruledModel lets the system's name or the User-Agent say that the device is an iPad.
func (r *clickRequest) ruledModel(call *api.Call) storage.Text {
	if strings.HasPrefix(strings.ToLower(string(r.Platform)), routing.IPad) ||
		r.DeviceModel == "" && routing.PlatformOf(visitor.Agent(call.UserAgent())) == routing.IPad {
		return routing.IPad
	}
	return r.DeviceModel
}

// query is that of the opened URL, as far as the SDK reports it.
func (r *clickRequest) query() routing.Query {
	query := routing.Query{}.Add("utm_source", string(r.UTMSource)).Add("utm_medium", string(r.UTMMedium)).
		Add("utm_campaign", string(r.UTMCampaign)).Add("utm_term", string(r.UTMTerm)).Add("utm_content", string(r.UTMContent))
	for _, key := range slices.Sorted(maps.Keys(r.LinkParams)) {
		var value string
		_ = json.Unmarshal(r.LinkParams[key], &value) // anything but a string counts as absent
		query = query.Add(key, value)
	}
	return query
}

func (r *clickRequest) report(call *api.Call, link *routing.Link, query routing.Query) ingest.SDKClick {
	tap := clicks.Tap{
		AccountID: call.Account.ID, LinkSeq: link.Seq, LinkSlug: link.Slug, LinkKind: link.Kind, Source: clicks.Web,
		Network: call.Network(), AcceptLanguage: r.Language, Lang: storage.Text(useragent.Language(string(r.Language))),
	}
	link.Describe(&tap, &routing.Tap{Query: query, Path: routing.ReadSlug(r.Slug).PathFor(&link.Link)})
	if !slices.Contains([]storage.JSON{"", "false", "0"}, r.IsMobileApp) {
		tap.Source = clicks.MobileApp
	}
	agent := visitor.Agent(call.UserAgent())
	agent.Describe(&tap)
	if tap.DeviceModel == "" || devices.ReadModel(r.DeviceModel).Key != "" {
		tap.DeviceModel = attribution.Model(r.DeviceModel)
	}
	if family := installs.PlatformOf(r.Platform); family != "" {
		tap.OSMajor, tap.OSMinor = devices.ReadVersion(family, r.OSVersion)
		tap.DeviceType, tap.OS = family, systemLabel(family, r.OSVersion, tap.OSMajor, tap.OSMinor)
	} else if r.DeviceType != "" {
		tap.DeviceType = storage.Text(strings.ToLower(string(r.DeviceType)))
	}
	return ingest.SDKClick{
		Tap: tap,
		Open: clicks.Open{
			DeviceID:        r.DeviceID,
			SessionID:       r.SessionID,
			ClientClickTime: r.ClientClickTime,
			LaunchReferrer:  r.LaunchReferrer,
		},
		Reporter: clicks.Reporter{
			SDKName:    call.SDK.Name,
			SDKVersion: call.SDK.Version,
			Metadata:   boundedMetadata(r.Metadata),
		},
	}
}

// systemLabel keeps a version as it was sent if it is only numbers, which a build string is not.
func systemLabel(family, sent storage.Text, major, minor *int64) storage.Text {
	label := map[storage.Text]storage.Text{clicks.IOS: "iOS", clicks.Android: "Android"}[family]
	if major == nil {
		return label
	}
	version := strconv.FormatInt(*major, 10)
	if minor != nil {
		version += "." + strconv.FormatInt(*minor, 10)
	}
	if strings.HasPrefix(string(sent), version) && strings.Trim(string(sent), "0123456789.") == "" {
		return label + " " + sent
	}
	return label + " " + storage.Text(version)
}
