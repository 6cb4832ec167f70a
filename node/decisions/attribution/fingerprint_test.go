package attribution

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// phone is an iPhone, as its install and its taps tell of it. A tap states only what is set.
type phone struct {
	model, lang  storage.Text
	major, minor int64
}

var common = phone{"iphone 15", "en", 26, 2}

func (p phone) bare() phone { return phone{"", p.lang, p.major, p.minor} }

func (p phone) tap(link int64, age time.Duration) (tap clicks.Linked) {
	tap.ID, tap.LinkSeq, tap.LinkSlug = fmt.Sprint(link, "/", age), link, fmt.Sprint(link)
	tap.ClickedAt, tap.DeviceType, tap.DeviceModel, tap.Lang = launched.Add(-age), clicks.IOS, p.model, p.lang
	tap.OSMajor, tap.OSMinor = &p.major, &p.minor
	return tap
}

// account decides installs, and learns from each.
type account struct{ experience installs.Experience }

// launch takes the address's taps, newest first.
func (a *account) launch(p phone, taps ...clicks.Linked) installs.Verdict {
	f := &Facts{Now: launched, Windows: Windows{Wide: 24, Short: 24}, Experience: a.experience}
	f.Pool.Taps = taps
	f.Install = installs.Install{CreatedAt: launched, IPHash: []byte("here"), Launch: installs.Launch{
		OS: "ios", OSVersion: storage.Text(fmt.Sprint(p.major, ".", p.minor)), Language: p.lang, DeviceModel: p.model,
	}}
	Describe(&f.Install)
	choice, stored := Match(f), f.Install
	stored.Verdict = Screen(f, choice, 0)
	Learn(f, choice, stored)
	a.experience = f.Experience
	return stored.Verdict
}

func TestARareValueCountsForMore(t *testing.T) {
	var a account
	rare := phone{"iphone 8", "en", 16, 7}
	for i := range 300 {
		a.launch([]phone{common, common, {"iphone 16", "en", 26, 1}}[i%3])
	}
	factor := func(p phone, signal string) float64 {
		return a.launch(p, p.tap(1, time.Minute)).Details.Best.Signals[signal].Factor
	}
	for _, signal := range []string{"model", "os_major"} {
		if usual, unusual := factor(common, signal), factor(rare, signal); usual > 2 || unusual < 5*usual {
			t.Errorf("%s counts %v times where it is common, and %v times where it is rare", signal, usual, unusual)
		}
	}
}

func TestATapThatEarnsAtHomeDoesNotInACrowd(t *testing.T) {
	taps := []clicks.Linked{common.bare().tap(1, time.Minute)}
	if v := new(account).launch(common, taps...); !v.Matched {
		t.Errorf("a lone tap earned nothing: %+v", v.Details.Odds)
	}
	for i := range int64(30) {
		taps = append(taps, phone{"", "en", 26, 3 + i%3}.tap(2+i, time.Minute+time.Duration(i)*time.Second))
	}
	if v := new(account).launch(common, taps...); v.Matched || v.Details.Best.Slug != "1" || v.Details.Crowd != 30 {
		t.Errorf("in a crowd, matched is %v for %+v with %+v", v.Matched, v.Details.Best, v.Details.Odds)
	}
}

func TestTheSameTapEarnsOnlyWhereInstallsComeFromTaps(t *testing.T) {
	other := phone{"iphone 8", "en", 16, 7}
	var tapped, organic account
	for i := range 400 {
		p := []phone{common, other}[i%2]
		tapped.launch(p, p.bare().tap(1, time.Minute))
		// A housemate's tap, which fits as often as chance has it.
		organic.launch(p, []phone{common, other}[i/2%2].bare().tap(1, time.Minute))
	}
	tap := common.bare().tap(1, time.Minute)
	if v := tapped.launch(common, tap); !v.Matched {
		t.Errorf("where taps always fit: %+v", v.Details.Odds)
	}
	if v := organic.launch(common, tap); v.Matched {
		t.Errorf("where taps fit by chance: %+v", v.Details.Odds)
	}
}

func TestAPhoneThatTapsManyTimesIsNoCrowd(t *testing.T) {
	var taps []clicks.Linked
	for count := 1; count <= 8; count++ {
		taps = append(taps, common.bare().tap(1, time.Duration(count)*time.Minute))
		if v := new(account).launch(common, taps...); !v.Matched || string(v.MatchedClickID) != taps[0].ID {
			t.Errorf("%d taps: %q was credited, with %+v", count, v.MatchedClickID, v.Details.Odds)
		}
	}
}

func TestLookalikesAndPopularLinksEarnNothing(t *testing.T) {
	for _, count := range []int64{2, 3, 5, 10, 20, 50} {
		var lookalikes, popular []clicks.Linked
		for i := range count {
			age := time.Duration(i+1) * time.Second
			lookalikes = append(lookalikes, common.bare().tap(i, age))
			popular = append(popular, phone{"", "en", []int64{26, 18}[i%2], 2 + i%3}.tap(1, age))
		}
		if v := new(account).launch(common, lookalikes...); v.Matched {
			t.Errorf("one of %d lookalikes on as many links was credited, with %+v", count, v.Details.Odds)
		}
		if v := new(account).launch(common, popular...); v.Matched && count >= 10 {
			t.Errorf("a link that %d phones of all kinds tapped was credited, with %+v", count, v.Details.Odds)
		}
	}
}

func TestProbabilitiesStayProbabilities(t *testing.T) {
	random, a := rand.New(rand.NewPCG(14, 1)), account{}
	anyPhone := func() phone {
		return phone{storage.Text(fmt.Sprint("model ", random.IntN(400))), "en", 17 + random.Int64N(2), random.Int64N(2)}
	}
	for range 400 {
		p, age := anyPhone(), time.Duration(0)
		taps := make([]clicks.Linked, []int{1, 2, 5, 50}[random.IntN(4)])
		for i := range taps {
			taps[i] = []phone{p, p.bare(), anyPhone()}[random.IntN(3)].tap(random.Int64N(3), age)
			age = min(24*time.Hour, age*time.Duration(random.IntN(3)+1)+time.Millisecond)
		}
		d := a.launch(p, taps...).Details
		if d.Odds != nil && (math.IsNaN(d.Probability) || d.Probability < 0 || d.NoTap < 0 || d.Probability+d.NoTap > 1.001) {
			t.Fatalf("%d taps gave %+v", len(taps), d.Odds)
		}
	}
	if count := len(a.experience.Values); count > mostValues || count < mostValues/2 {
		t.Errorf("%d values are counted, with room for %d", count, mostValues)
	}
}

func TestComparing(t *testing.T) {
	const (
		webView = "Mozilla/5.0 (Linux; Android 15; Pixel 8 Build/AP4A.1; wv) AppleWebKit/537.36 Version/4.0 Chrome/131.0.6778.39 Mobile"
		frozen  = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_7 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148"
	)
	type launch = installs.Launch
	tapOf := func(tap clicks.Tap, page clicks.Profile) clicks.Linked {
		return clicks.Linked{Click: clicks.Click{Tap: tap, Page: clicks.Page{Profile: page}}}
	}
	frozenTap := tapOf(clicks.Tap{DeviceType: clicks.IOS, UserAgent: frozen}, clicks.Profile{})
	page := tapOf(clicks.Tap{}, clicks.Profile{
		ScreenWidth: new(int64(393)), ScreenHeight: new(int64(852)), PixelRatio: new(3.0),
	})
	android := tapOf(clicks.Tap{OSMajor: new(int64(15)), UserAgent: webView, Lang: "de", AcceptLanguage: "de-DE,de;q=0.9"}, clicks.Profile{})
	for _, test := range []struct {
		launch launch
		tap    clicks.Linked
		signal string
		want   installs.Comparison
	}{
		{launch{DeviceModel: "iPhone15,4"}, common.tap(1, 0), "model", installs.Agree},
		{launch{DeviceModel: "iPhone 15 Pro"}, common.tap(1, 0), "model", installs.Differ},
		{launch{DeviceModel: "iPhone"}, common.tap(1, 0), "model", installs.Missing},
		{launch{OSVersion: "Version 26.2.1 (Build 23C71)"}, common.tap(1, 0), "os_minor", installs.Agree},
		{launch{OSVersion: "26.1"}, common.tap(1, 0), "os_minor", installs.Differ},
		{launch{OSVersion: "18.2"}, common.tap(1, 0), "os_minor", ""},
		{launch{OSVersion: "26.2"}, frozenTap, "os_frozen", installs.Agree},
		{launch{OSVersion: "18.7"}, frozenTap, "os_frozen", installs.Agree},
		{launch{OSVersion: "18.5"}, frozenTap, "os_frozen", installs.Differ},
		{launch{ScreenWidth: "2556", ScreenHeight: "1179"}, page, "screen", installs.Agree},
		{launch{ScreenWidth: "1170", ScreenHeight: "2532"}, page, "screen", installs.Differ},
		{launch{ScreenWidth: "NaN", ScreenHeight: "1e99"}, page, "screen", installs.Missing},
		{launch{OSVersion: "15", WebUserAgent: webView}, android, "webview", installs.Agree},
		{launch{Language: "de_AT"}, android, "locale", installs.Differ},
		{launch{Language: "de_DE"}, android, "locale", installs.Agree},
	} {
		install := installs.Install{Launch: test.launch}
		Describe(&install)
		if got := deviceOf(&install).compare(&test.tap).Signals[test.signal].Result; got != test.want {
			t.Errorf("%s is %q, want %q, for %+v", test.signal, got, test.want, install.Launch)
		}
	}
}

func TestSettingsAreShownButNeverWeighed(t *testing.T) {
	judge := func(dark bool) installs.Details {
		f := &Facts{Now: launched, Windows: Windows{Wide: 24, Short: 24}}
		f.Pool.Taps = []clicks.Linked{common.tap(1, time.Minute)}
		f.Pool.Taps[0].DarkMode = &dark
		f.Install = installs.Install{CreatedAt: launched, IPHash: []byte("here"), Launch: installs.Launch{DarkMode: new(true)}}
		return Screen(f, Match(f), 0).Details
	}
	same, other := judge(true), judge(false)
	if same.Best.Unscored["dark_mode"] != installs.Agree || other.Best.Unscored["dark_mode"] != installs.Differ {
		t.Errorf("dark mode shows as %v and %v", same.Best.Unscored, other.Best.Unscored)
	}
	if same.Probability != other.Probability {
		t.Errorf("dark mode moved the probability from %v to %v", same.Probability, other.Probability)
	}
}
