package branch

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"net/http"

	"tapline/node/decisions/attribution"
	"tapline/node/decisions/branchlink"
	"tapline/node/frame/refusal"
	"tapline/node/sdkapi"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/links"
)

// session is a launch on its way to an answer.
type session struct {
	*call
	launch *launch

	install *installs.Install // nil if there is none, or this node cannot tell
	token   string            // for the device to keep, if there is no install
	isFirst bool

	arrival    *installs.Arrival // what the app should open, or nil
	guaranteed bool
	foreignURL string // it may hold a sign-in token, so it goes nowhere but back
}

// sessionAnswer has only strings: iOS crashes on a number, and Android never calls back without a link.
type sessionAnswer struct {
	SessionID   string `json:"session_id"`
	DeviceToken string `json:"randomized_device_token"`
	BundleToken string `json:"randomized_bundle_token"`
	Link        string `json:"link"`
	Data        string `json:"data"`               // a JSON object
	Identity    string `json:"identity,omitempty"` // iOS forgets its user unless it is echoed
}

func (s *Service) install(c *call) (any, error) {
	l := &session{call: c, launch: readLaunch(c)}
	if c.untracked() {
		l.isFirst = l.launch.Update == neverLaunched
		return s.routeOnly(l)
	}
	if err := s.passOnConsent(l); err != nil { // before the install can be sent anywhere
		return nil, err
	}
	state := l.launch.state(c)
	if l.launch.PreviousUpdateTime != 0 { // iOS keeps this from its last session, through a change of key
		state = installs.StateUpdate
	}
	replayed, err := s.register(l, with(l.launch.report(c), object{"install_state": state}))
	if err != nil {
		return nil, err
	}
	// A known user who has lost their tokens to a change of key has been to their link already.
	if l.isFirst = state != installs.StateUpdate; l.isFirst || !replayed {
		if err := s.followVerdict(l); err != nil {
			return nil, err
		}
	}
	if replayed && c.RetryNumber == 0 { // a new request can bring what the first lacked
		if err := s.claim(l); err != nil {
			return nil, err
		}
	}
	return s.finish(l, derivedID(l.install.ID, l.launch.url()))
}

func (s *Service) open(c *call) (any, error) {
	l := &session{call: c, launch: readLaunch(c), token: cmp.Or(c.BundleToken, c.DeviceToken)}
	if err := s.passOnConsentIfQuick(l); err != nil {
		return nil, err
	} else if c.untracked() {
		return s.routeOnly(l)
	}
	if err := s.resume(l); err != nil {
		return nil, err
	}
	return s.finish(l, c.clientID())
}

// finish records what any launch says beside its install.
func (s *Service) finish(l *session, openID string) (any, error) {
	url := l.launch.url()
	// The paste button sends its link as an opened URL too, though it opened nothing.
	if err := s.follow(l, url, object{"client_open_id": openID, "record": url != l.launch.Pasted}); err != nil {
		return nil, err
	}
	from := l.source(l.install)
	if from.DeviceID != "" {
		ping := object{"device_id": from.DeviceID, "app_version": l.launch.AppVersion, "os": l.launch.system()}
		if _, err := l.Translate(s.targets["POST device-ping"], nil, ping); err != nil {
			return nil, err
		}
	}
	if err := s.report(l.call, from, l.launch.Identity, nil); err != nil {
		return nil, err
	}
	return s.answer(l)
}

// routeOnly answers someone who has refused tracking, from what names a link outright.
func (s *Service) routeOnly(l *session) (any, error) {
	unrecorded := object{"record": false}
	if err := s.follow(l, l.launch.url(), unrecorded); err != nil {
		return nil, err
	}
	// A referrer has the tags of a scheme URL's query.
	for _, url := range []string{l.launch.Pasted, "referrer:?" + l.launch.Referrer} {
		if l.arrival != nil || attribution.ReadPasted(s.hosts, l.Account.Username, url).Slug == "" {
			continue
		}
		foreignURL := l.foreignURL
		if err := s.follow(l, url, unrecorded); err != nil {
			return nil, err
		}
		l.foreignURL = foreignURL // neither opened the app
	}
	if l.token = cmp.Or(l.token, unregistered); l.token == unregistered && l.arrival != nil {
		l.token = unregisteredRouted
	}
	return s.answer(l)
}

// follow has POST open resolve a URL, which then takes the place of a deferred link.
func (s *Service) follow(l *session, url string, options object) error {
	if url == "" {
		return nil
	}
	from := l.source(l.install)
	body := with(object{"url": url}, object{
		"device_id": from.DeviceID, "install_id": from.InstallID, "app_version": l.launch.AppVersion,
		"os": l.launch.system(), "os_version": l.launch.systemVersion(), "device_model": l.launch.Model,
		"language": l.launch.language(), "client_timestamp": l.requestedAt(),
		"launch_referrer": clicks.BareReferrer(l.launch.InitialReferrer), // iOS sends a page's whole URL, with any token in it
	})
	maps.Copy(body, options)
	opened, err := translate[sdkapi.Opened](s, l.call, "POST open", nil, body)
	refused, isRefused := errors.AsType[*refusal.Error](err)
	switch {
	case err == nil:
		l.arrival, l.guaranteed = opened.Arrival, true
	case !isRefused || refused.Status >= http.StatusInternalServerError:
		return err
	case refused.Status != http.StatusGone: // a paused or expired link is ours, and leads nowhere
		l.foreignURL = url
	}
	return nil
}

func (s *Service) answer(l *session) (any, error) {
	data := object{}
	switch {
	case l.arrival != nil:
		data = s.linkData(l.call, l.arrival)
		data["+match_guaranteed"] = l.guaranteed
	case l.foreignURL != "":
		data["+non_branch_link"] = l.foreignURL
	}
	data["+clicked_branch_link"], data["+is_first_session"] = l.arrival != nil, l.isFirst
	text, err := json.Marshal(data)
	if err != nil {
		return nil, err
	}
	token := cmp.Or(l.token, unregistered)
	if l.install != nil {
		token = l.install.ID
	}
	answer := sessionAnswer{
		SessionID: storage.NewID(), DeviceToken: token, BundleToken: token, Data: string(text),
		Link: branchlink.LongBase(s.hosts.LinkURL(l.Account, links.BranchLongSlug)),
	}
	_ = json.Unmarshal(l.Fields["identity"], &answer.Identity) // untrimmed; anything but a string is nobody
	return answer, nil
}

// linkData is a link's keys, and when it was tapped.
func (s *Service) linkData(c *call, arrival *installs.Arrival) object {
	data := branchlink.Data(arrival.Link, s.hosts.LinkURL(c.Account, arrival.LinkSlug), &arrival.Tap)
	if arrival.ClickedAt != 0 {
		data["+click_timestamp"] = arrival.ClickedAt.UTC().Unix()
	}
	return data
}
