package branch

import (
	"cmp"
	"fmt"
	"net/http"
	"time"

	"github.com/google/uuid"

	"tapline/node/decisions/attribution"
	"tapline/node/frame/core"
	"tapline/node/frame/web"
	"tapline/node/sdkapi"
	"tapline/storage"
	"tapline/storage/installs"
)

// A device's tokens are its install's id. One that has no install gets one of these, which are
// everyone's. With none, iOS would read the pasteboard and claim a first session at each launch.
const (
	unregistered       = "unregistered"
	unregisteredRouted = "unregistered-routed" // and has been sent to its link
)

const (
	// An open waits this long for the primary, and has the rest of its time for what needs none.
	primaryPatience = patience - 1500*time.Millisecond
	// Both SDKs send a call four times.
	lastRetry = 3
)

// isInstallID is false for the numbers that Branch issues.
func isInstallID(token string) bool { return len(token) == 36 && uuid.Validate(token) == nil }

// storedInstall returns nil unless a token is the id of an install on this replica.
func (s *Service) storedInstall(c *call, token string) (*installs.Install, error) {
	if !isInstallID(token) {
		return nil, nil
	}
	return storage.Optional(installs.ByID(s.replica.DB.Reader(c.Context()), c.Account.ID, token))
}

// source is who a report comes from. The install's device comes first, because
// Android sends another id whenever it gains or loses its advertising id.
func (c *call) source(install *installs.Install) sdkapi.Sender {
	from := sdkapi.Sender{DeviceID: storage.Text(c.deviceID())}
	if install != nil {
		from.DeviceID, from.InstallID = cmp.Or(install.DeviceID, from.DeviceID), storage.Text(install.ID)
	} else if token := cmp.Or(c.BundleToken, c.DeviceToken); isInstallID(token) {
		from.InstallID = storage.Text(token)
	}
	return from
}

func (s *Service) register(l *session, report object) (replayed bool, err error) {
	verdict, err := translate[sdkapi.Verdict](s, l.call, "POST app-installs", nil, report)
	if err != nil {
		return false, err
	}
	return verdict.Replayed, s.load(l, verdict.InstallID)
}

func (s *Service) load(l *session, installID string) error {
	install, err := core.Confirmed(l.Context(), s.replica, func(q storage.Querier) (installs.Install, error) {
		return installs.ByID(q, l.Account.ID, installID)
	})
	if err == nil {
		l.install = &install
	}
	return err
}

// followVerdict opens the link that credits or routes the install, if one does.
func (s *Service) followVerdict(l *session) (err error) {
	l.arrival, err = l.install.Arrival(s.replica.DB.Reader(l.Context()))
	if l.arrival != nil && l.install.IsUpdate() && l.Received.Sub(l.arrival.ClickedAt) > longAgo {
		l.arrival = nil // Play still has the referrer that brought an existing user
	}
	l.guaranteed = l.install.Matched && l.install.MatchConfidence == attribution.Guaranteed
	return err
}

// claim brings the launch's signals to its install, if it has any.
func (s *Service) claim(l *session) error {
	evidence := l.launch.evidence(l.call)
	if len(evidence) == 0 {
		return nil
	}
	with(evidence, object{"claim_source": l.launch.claimSource()})
	params := map[string]string{"id": l.install.ID}
	verdict, err := translate[sdkapi.ClaimVerdict](s, l.call, "POST app-installs/:id/claim", params, evidence)
	if err != nil {
		return err
	}
	if err := s.load(l, l.install.ID); err != nil {
		return err
	}
	// A retry finds the install as its first try left it.
	wasLate := l.RetryNumber > 0 && l.launch.claimSource() != "" && l.Received.Sub(l.install.ClaimedAt) < time.Minute
	if verdict.Claim == "upgraded" || wasLate {
		return s.followVerdict(l)
	}
	return nil
}

// resume finds or makes the install of an open. With no primary the open goes on without
// it, unless that loses a signal which the SDK sends only once, and a retry is still to come.
func (s *Service) resume(l *session) error {
	whole := l.call
	limited, cancel := l.within(primaryPatience)
	defer cancel()
	l.call = limited
	err := s.findInstall(l)
	l.call = whole
	if err == nil || web.Refusal(err).Status != http.StatusServiceUnavailable {
		return err
	}
	if len(l.launch.evidence(l.call)) > 0 && l.RetryNumber < lastRetry {
		return err
	}
	return nil
}

func (s *Service) findInstall(l *session) (err error) {
	if l.install, err = s.ownInstall(l); err != nil {
		return err
	}
	if l.install == nil {
		// This fails at once with no primary, where a command would wait for one.
		catchUp := s.replica.Cluster.TryCatchUp
		if len(l.launch.evidence(l.call)) > 0 {
			catchUp = s.replica.Cluster.CatchUp
		}
		if err := catchUp(l.Context()); err != nil {
			return err
		}
		if l.install, err = s.ownInstall(l); err != nil {
			return err
		}
	}
	switch {
	case l.install == nil:
		return s.adopt(l)
	case l.launch.isRestored(l.install):
		return s.reinstall(l)
	}
	return s.claim(l)
}

// reinstall gives a restored app an install of its own, and the link that brought it back.
func (s *Service) reinstall(l *session) error {
	report := with(l.launch.report(l.call), object{
		"install_state":      installs.StateReinstall,
		"install_attempt_id": l.launch.attemptID(l.call, derivedID(l.token, fmt.Sprint(l.launch.InstallTime))),
	})
	if _, err := s.register(l, report); err != nil {
		return err
	}
	l.isFirst = true
	return s.followVerdict(l)
}

// ownInstall also knows an installation whose tokens were replaced while it refused tracking.
func (s *Service) ownInstall(l *session) (*installs.Install, error) {
	if l.token != unregistered && l.token != unregisteredRouted {
		return s.storedInstall(l.call, l.token)
	}
	q := s.replica.DB.Reader(l.Context())
	install, err := installs.InUse(q, l.Account.ID, storage.Text(l.deviceID()), l.Received, false)
	if install == nil || install.InstallTime == nil || milliseconds(*install.InstallTime) != l.launch.InstallTime {
		return nil, err
	}
	return install, nil
}

// adopt registers a device that opens with tokens that name no install.
func (s *Service) adopt(l *session) error {
	report := l.launch.report(l.call)
	switch l.token {
	case "", unregistered, unregisteredRouted: // it has only now agreed to tracking
	default:
		report["install_attempt_id"] = l.launch.attemptID(l.call, derivedID(l.token, l.deviceID()))
		report["install_state"] = installs.StateUpdate // the tokens are Branch's
		if isInstallID(l.token) {                      // retention or an erasure took it
			report["install_state"], report["recovered_from"] = installs.StateReinstall, l.token
		}
	}
	replayed, err := s.register(l, report)
	switch {
	case err != nil:
		return err
	case replayed && l.RetryNumber == 0:
		return s.claim(l)
	case l.token == unregistered:
		return s.followVerdict(l)
	}
	return nil
}
