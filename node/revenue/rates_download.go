package revenue

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"tapline/jobs/fetch"
	"tapline/storage"
	"tapline/storage/money"
)

const daysAtOnce = 30

// unmet returns what is wanted and has not come. If there is nothing, it reads no more.
func (r *rates) unmet(q storage.Querier) ([]money.Want, state, error) {
	wants, err := money.Wants(q)
	wants = slices.DeleteFunc(wants, func(want money.Want) bool { return want.IsMet })
	if err != nil || len(wants) == 0 {
		return nil, state{}, err
	}
	s, err := r.stateOf(q)
	return wants, s, err
}

func (r *rates) askECB(ctx context.Context, w worker) error {
	wants, s, err := r.unmet(w.Reader(ctx))
	switch {
	case err != nil || len(wants) == 0:
		return err
	case wants[0].Day == money.AnyDay && s.ecb.isDue(s.now):
		return r.refreshECB(ctx, w)
	case slices.ContainsFunc(wants, s.isInHistory) && s.history.isDue(s.now):
		return try(ctx, w, s.history.url, func() error {
			_, err := r.takeECB(ctx, w, everyDay, 0)
			return unlessMissing(err)
		})
	}
	return nil
}

func (r *rates) askSecond(ctx context.Context, w worker) error {
	wants, s, err := r.unmet(w.Reader(ctx))
	if err != nil {
		return err
	}
	for _, want := range wants {
		if want.Day == money.AnyDay && !s.isLeftToECB(want.Currency) && s.second.isDue(s.now) {
			return r.refreshSecond(ctx, w)
		}
		dated, err := s.datedFile(w.Reader(ctx), want)
		switch {
		case err != nil:
			return err
		case dated.isAnswered(s.now):
			continue
		case !dated.isDue(s.now):
			return nil // the later days wait too, so a source that is down gets one call in each pause
		}
		return try(ctx, w, dated.url, func() error {
			return unlessMissing(r.takeSecond(ctx, w, dated.url, datedURL(r.secondMirror, want.Day)))
		})
	}
	return nil
}

// unlessMissing takes "not found" as an answer: the source has no such history.
func unlessMissing(err error) error {
	if errors.Is(err, fetch.Status(http.StatusNotFound)) {
		return nil
	}
	return err
}

// try stores its attempt beforehand, so that the pause holds even if this node never ends it.
func try(ctx context.Context, w worker, url string, download func() error) error {
	var last money.Download
	if err := w.Update(ctx, func(tx *storage.Tx) (err error) {
		if last, err = money.LastDownload(tx, url); err != nil {
			return err
		}
		last = money.Download{TriedAt: tx.Now(), Failures: last.Failures + 1}
		return last.Save(tx, url)
	}); err != nil {
		return err
	}
	failure := download()
	return errors.Join(failure, w.Update(ctx, func(tx *storage.Tx) error {
		if failure == nil {
			return money.Download{TriedAt: tx.Now()}.Save(tx, url)
		}
		return money.Download{TriedAt: tx.Now(), Failures: last.Failures, Error: storage.Text(failure.Error())}.Save(tx, url)
	}))
}

func (r *rates) refreshECB(ctx context.Context, w worker) error {
	return try(ctx, w, r.ecbFile(latestDay), func() error { return r.takeRecentDays(ctx, w) })
}

// takeRecentDays finds missed days from the stored ones alone, so a file that fails
// today is made up for on any later day.
func (r *rates) takeRecentDays(ctx context.Context, w worker) error {
	_, failed := r.takeECB(ctx, w, latestDay, 0)
	recent, err := r.takeECB(ctx, w, ninetyDays, 0)
	if err != nil {
		return errors.Join(failed, err)
	}
	stored, err := money.RateDates(w.Reader(ctx))
	oldest := slices.Min(slices.Collect(maps.Keys(recent)))
	for i := 1; i < len(stored) && stored[i] <= oldest; i++ {
		if stored[i].Sub(stored[i-1]) > money.LongestPause {
			_, err = r.takeECB(ctx, w, everyDay, stored[i-1])
			break
		}
	}
	return errors.Join(failed, err)
}

// takeECB stores the days of a file that are missing and come after a time. It goes from the newest,
// so that an amount which is converted meanwhile finds its own day or no earlier one.
func (r *rates) takeECB(ctx context.Context, w worker, name string, after storage.Time) (published ratesByDay, err error) {
	body, err := ecbLimits.Get(ctx, r.ecbFile(name))
	if err == nil {
		published, err = parseRates(body)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	stored, err := money.RateDates(w.Reader(ctx))
	if err != nil {
		return nil, err
	}
	missing := slices.DeleteFunc(slices.Sorted(maps.Keys(published)), func(date storage.Time) bool {
		_, isStored := slices.BinarySearch(stored, date)
		return date <= after || isStored
	})
	slices.Reverse(missing)
	for dates := range slices.Chunk(missing, daysAtOnce) {
		var rates []money.Rate
		for _, date := range dates {
			rates = append(rates, published[date]...)
		}
		if err := w.Update(ctx, func(tx *storage.Tx) error { return money.AddRates(tx, rates) }); err != nil {
			return nil, err
		}
		w.Count("days", int64(len(dates)))
	}
	return published, nil
}

func (r *rates) refreshSecond(ctx context.Context, w worker) error {
	s, err := r.stateOf(w.Reader(ctx))
	if err != nil {
		return err
	}
	return try(ctx, w, s.second.url, func() error { return r.takeSecond(ctx, w, r.secondURL, r.secondMirror) })
}

func (r *rates) takeSecond(ctx context.Context, w worker, address, mirror string) error {
	got, err := r.downloadSecond(ctx, address)
	if err != nil && mirror != "" {
		got, err = r.downloadSecond(ctx, mirror)
	}
	if err != nil {
		return fmt.Errorf("RATES_URL: %w", err)
	}
	if refusal := got.refusal(); refusal != nil {
		w.Note("RATES_URL: %v", refusal)
	}
	var served []money.Rate
	err = w.Update(ctx, func(tx *storage.Tx) error {
		s, err := r.stateOf(tx)
		if err != nil {
			return err
		}
		served = slices.DeleteFunc(slices.Clone(got.rates), func(rate money.Rate) bool { return s.isLeftToECB(rate.Currency) })
		return money.AddSecondRates(tx, served)
	})
	w.Count("other_currencies", int64(len(served)))
	return err
}

func (r *rates) downloadSecond(ctx context.Context, address string) (secondFile, error) {
	body, err := secondLimits.Get(ctx, address)
	if named, ok := errors.AsType[*url.Error](err); ok {
		err = named.Err // the URL can hold a key
	}
	if err != nil {
		return secondFile{}, err
	}
	return parseSecondFile(body, r.replica.Now())
}
