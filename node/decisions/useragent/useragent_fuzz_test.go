package useragent

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzAnAgentAndItsHintsGiveShortValidText(f *testing.F) {
	f.Add("Mozilla/5.0 (Linux; Android 10; K) Chrome/130.0 Mobile Safari/537.36", `"Pixel 8"`, `"15.0.0"`, "pt_BR,en")
	f.Add("Mozilla/5.0 (Linux; Android 14; SM-S918B Build/UP1A; wv) Instagram 300", "", "00000000000000000015", "DE")
	f.Add("Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) Version/18.1 Safari/604.1", "x", "1", "*")
	f.Add("Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/26.0 Safari/605.1.15", "", "", "")
	f.Add("facebookexternalhit/1.1 Android \xff"+strings.Repeat("é", 600), "\xff", "-1", "é")
	system := regexp.MustCompile(`^[A-Za-z ]{0,13}(\d{1,4}(\.\d{1,3})?)?$`)
	language := regexp.MustCompile(`^([a-z]{2,3})?$`)
	f.Fuzz(func(t *testing.T, text, model, version, languages string) {
		agent := Parse(text)
		hinted := agent
		hinted.AddHints(model, version)
		if hinted.Class != agent.Class {
			t.Errorf("hints changed the class of %+v", agent)
		}
		if hinted.MacSafari {
			hinted.BecomeIPad()
		}
		for _, a := range []Agent{agent, hinted} {
			// A letter can take half as many bytes again in lower case.
			short := len(a.Raw) <= maxStored && len(a.Model) <= maxModel*3/2 && system.MatchString(a.OS)
			if !short || !utf8.ValidString(a.Raw) || !utf8.ValidString(a.Model) || a.Class == "" {
				t.Errorf("a click cannot keep %+v", a)
			}
			if !a.Class.IsPerson() && a != (Agent{Raw: a.Raw, Class: a.Class}) {
				t.Errorf("a program has a device: %+v", a)
			}
		}
		if !language.MatchString(Language(languages)) {
			t.Errorf("the language is %q", Language(languages))
		}
	})
}
