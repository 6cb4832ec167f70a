package revenue

import (
	"slices"
	"time"

	"tapline/storage"
	"tapline/storage/money"
)

// This file decides which file to ask for, and when. Whatever is wanted, and by however
// many, a file is asked for again only after its pause.

const (
	firstRetry, slowestRetry = 2 * time.Second, 10 * time.Minute

	// How long an answer stands, even if it lacked what is wanted.
	latestStands  = 6 * time.Hour
	historyStands = 24 * time.Hour
)

// file is a source's file, with the last try at it.
type file struct {
	url    string
	stands time.Duration
	last   money.Download
}

func fileAt(q storage.Querier, url string, stands time.Duration) (file, error) {
	last, err := money.LastDownload(q, url)
	return file{url, stands, last}, err
}

// isAnswered reports whether asking again would tell nothing new.
func (f file) isAnswered(now storage.Time) bool {
	return f.url == "" || f.last.Failures == 0 && f.isWithin(f.stands, now)
}

func (f file) isDue(now storage.Time) bool {
	if f.url == "" || f.last.Failures == 0 {
		return !f.isAnswered(now)
	}
	return !f.isWithin(min(firstRetry<<min(f.last.Failures-1, 16), slowestRetry), now)
}

// isWithin ignores a try that a wrong clock has put far ahead.
func (f file) isWithin(pause time.Duration, now storage.Time) bool {
	return f.last.TriedAt != 0 && now.Sub(f.last.TriedAt).Abs() < pause
}

// mayAnswerSoon reports whether the file is about to be asked for, or is on its way.
func (f file) mayAnswerSoon(now storage.Time) bool {
	return f.isDue(now) || f.last.Failures > 0 && f.last.Error == ""
}

// state is what the sources have given so far.
type state struct {
	now                  storage.Time
	atECB                []string // on its latest day
	ecb, history, second file
}

func (r *rates) stateOf(q storage.Querier) (s state, err error) {
	s.now = r.replica.Now()
	if s.atECB, err = money.QuotedByECB(q); err != nil {
		return s, err
	}
	if s.ecb, err = fileAt(q, r.ecbFile(latestDay), latestStands); err != nil {
		return s, err
	}
	if s.history, err = fileAt(q, r.ecbFile(everyDay), historyStands); err != nil {
		return s, err
	}
	url := r.secondURL
	if url != "" && s.lacksECB() {
		url += "#everything" // a pause of its own, since an earlier download left the ECB's currencies out
	}
	s.second, err = fileAt(q, url, latestStands)
	return s, err
}

func (r *rates) ecbFile(name string) string {
	if r.ecbURL == "" {
		return ""
	}
	return r.ecbURL + "/" + name
}

// lacksECB reports whether the ECB is switched off, or has failed without ever giving a rate.
func (s state) lacksECB() bool {
	hasFailed := s.ecb.last.Error != "" || s.ecb.last.Failures > 1
	return s.ecb.url == "" || len(s.atECB) == 0 && hasFailed
}

// isLeftToECB reports whether the second source must not serve a currency.
func (s state) isLeftToECB(currency string) bool {
	if len(s.atECB) == 0 {
		return !s.lacksECB() && slices.Contains(usualAtECB, currency)
	}
	return !s.lacksECB() && slices.Contains(s.atECB, currency)
}

// isInHistory reports whether the ECB's whole history is worth asking for a want's day.
func (s state) isInHistory(want money.Want) bool {
	return len(s.atECB) > 0 && want.Day != money.AnyDay &&
		slices.Contains(slices.Concat(s.atECB, formerlyAtECB), want.Currency)
}

// datedFile is the second source's file of a want's day. It has no URL if there is none to ask for.
func (s state) datedFile(q storage.Querier, want money.Want) (file, error) {
	url := datedURL(s.second.url, want.Day)
	if url == "" || s.isLeftToECB(want.Currency) {
		return file{}, nil
	}
	return fileAt(q, url, historyStands)
}

func (r *rates) stillWaits(q storage.Querier, s state, want money.Want) (bool, error) {
	switch {
	case want.IsMet:
		return false, nil
	case want.Day == money.AnyDay:
		return true, nil
	case s.now.Sub(want.Since) > longestDayWait:
		return false, nil
	case s.isInHistory(want) && !s.history.isAnswered(s.now):
		return true, nil
	}
	dated, err := s.datedFile(q, want)
	return !dated.isAnswered(s.now), err
}

// areComing reports whether waiting a moment may bring rates that an account has asked for.
func (r *rates) areComing(q storage.Querier, asked rateRequest) (bool, error) {
	days, err := money.WantedBy(q, asked.AccountID, asked.Currencies)
	if err != nil || !slices.Contains(days, money.AnyDay) {
		return len(days) > 0, err
	}
	s, err := r.stateOf(q)
	if err != nil {
		return false, err
	}
	known, err := money.KnownCurrencies(q)
	isLacking := func(currency string) bool { return !slices.Contains(known, currency) }
	isNeeded := func(currency string) bool { return isLacking(currency) && !s.isLeftToECB(currency) }
	return slices.ContainsFunc(asked.Currencies, isLacking) && s.ecb.mayAnswerSoon(s.now) ||
		slices.ContainsFunc(asked.Currencies, isNeeded) && s.second.mayAnswerSoon(s.now), err
}
