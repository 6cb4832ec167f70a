package branch

import (
	"cmp"
	"net/http"
	"reflect"
	"time"

	"tapline/node/frame/web"
	"tapline/storage/consents"
)

// answers is what a launch says of its person's data going to other services.
func (l *session) answers() (answers consents.Answers) {
	said := &l.launch.advertising
	if l.untracked() {
		return consents.Answers{Ads: new(false), Analytics: new(false)}
	} else if l.Level == "FULL" || l.Level == "REDUCED" {
		answers.Analytics = new(true)
	}
	isAndroid := l.launch.system() == "android"
	systemForbids := said.OptedIn == "denied" || said.OptedIn == "restricted" || isAndroid && said.LimitsAds != nil && *said.LimitsAds == 1
	switch {
	case said.refusesAds(l.call) || systemForbids:
		answers.Ads = new(false)
	case (isAndroid || said.OptedIn == "authorized") && (said.InEEA && said.AllowsAdsData != nil || l.Level == "FULL"):
		answers.Ads = new(true)
	}
	return answers
}

// passOnConsent states a launch's answers, if they are new. Of someone who refuses
// all tracking it stores that only if their install is known already.
func (s *Service) passOnConsent(l *session) error {
	answers := l.answers()
	if answers == (consents.Answers{}) {
		return nil
	}
	install, err := s.storedInstall(l.call, l.token)
	who := consents.Person{DeviceID: l.source(install).DeviceID}
	if err != nil || who.DeviceID == "" || install == nil && l.untracked() {
		return err
	}
	stated, err := consents.Of(s.replica.DB.Reader(l.Context()), l.Account.ID, who)
	stored := consents.Joined(stated)
	answers = consents.Answers{Ads: cmp.Or(answers.Ads, stored.Ads), Analytics: cmp.Or(answers.Analytics, stored.Analytics)}
	if err != nil || reflect.DeepEqual(answers, stored) {
		return err
	}
	_, err = l.Translate(s.targets["POST consent"], nil, object{
		"device_id": who.DeviceID, "ads": answers.Ads, "analytics": answers.Analytics,
	})
	return err
}

// passOnConsentIfQuick lets an open go on with no primary. The next one says the same again.
func (s *Service) passOnConsentIfQuick(l *session) error {
	limited, cancel := l.within(consentPatience)
	defer cancel()
	err := s.passOnConsent(&session{call: limited, launch: l.launch, token: l.token})
	if err != nil && web.Refusal(err).Status == http.StatusServiceUnavailable {
		return nil
	}
	return err
}

const consentPatience = 500 * time.Millisecond
