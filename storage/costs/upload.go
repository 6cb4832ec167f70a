package costs

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"tapline/storage/money"
)

// MaxDays is the most that one upload holds, counting each day of a cost that is spread.
const MaxDays = 500_000

// MaxCount is the most impressions or clicks of one cost, so that no sum of them overflows.
const MaxCount = 100_000_000_000

const monthLayout = "2006-01"

// ErrManyDays refuses an upload over MaxDays.
var ErrManyDays = fmt.Errorf("an upload can hold %d daily costs, counting each day of a period; split it by dates", MaxDays)

var errPeriod = errors.New("a cost needs a date, and no last date before it")

// Scope is what an upload replaces.
type Scope int

// From the narrowest to the widest.
const (
	// SameRows is what a cost overlaps: that of its campaign and day, unless it is of another ad group, creative or country.
	SameRows Scope = iota
	// SameCampaigns is all that the upload's campaigns cost on any of its days. A network's export is whole in this way.
	SameCampaigns
	// SameNetwork is all that its networks cost from its first day to its last, unless in another ad account.
	SameNetwork
)

// Upload gathers costs that are stored together or not at all. Costs of one part and day add up.
type Upload struct {
	Scope Scope // set it before the first Add
	// The period that the upload speaks of. Add widens it.
	FirstDate, LastDate string

	months  []*month
	byMonth map[monthKey]*month
	named   map[campaign]bool
	days    map[string]daySet // on which any cost falls, by month
	entries int
	walked  int64 // days, with those that cost nothing
}

type monthKey struct {
	campaign
	month string
}

// Add takes a cost whose amounts are not negative.
func (u *Upload) Add(c Cost) error {
	c.LastDate = cmp.Or(c.LastDate, c.Date)
	first, badFirst := time.Parse(time.DateOnly, c.Date)
	last, badLast := time.Parse(time.DateOnly, c.LastDate)
	if badFirst != nil || badLast != nil || last.Before(first) {
		return errPeriod
	}
	if len(u.named) > MaxListed {
		return ErrLargePlan
	} else if u.named == nil {
		u.named, u.byMonth, u.days = map[campaign]bool{}, map[monthKey]*month{}, map[string]daySet{}
	}
	whose := campaign{Network(c.Network), c.AdAccount, cmp.Or(c.Campaign, c.CampaignID), c.CampaignID, c.App, c.Currency}
	p := part{cmp.Or(c.Adgroup, c.AdgroupID), c.AdgroupID, cmp.Or(c.Creative, c.CreativeID), c.CreativeID, c.Country}
	u.named[whose] = true
	u.FirstDate, u.LastDate = min(cmp.Or(u.FirstDate, c.Date), c.Date), max(u.LastDate, c.LastDate)

	count := (last.Unix()-first.Unix())/(24*60*60) + 1
	if u.walked += count; u.walked > 20*MaxDays { // an export can have many campaigns that cost nothing
		return ErrManyDays
	}
	coin := money.Unit / 100
	if c.Amount%coin != 0 {
		coin = 1
	}
	var name string
	for i := range count {
		date := first.Add(time.Duration(i) * 24 * time.Hour)
		e := entry{
			day: uint8(date.Day()), spread: count > 1, amount: money.Amount(share(int64(c.Amount/coin), i, count)) * coin,
			impressions: share(c.Impressions, i, count), clicks: share(c.Clicks, i, count),
		}
		if i == 0 || e.day == 1 {
			name = date.Format(monthLayout)
		}
		u.days[name] |= 1 << e.day
		if e.isZero() && u.Scope != SameRows { // only there does it say what to replace
			continue
		}
		if u.entries++; u.entries > MaxDays {
			return ErrManyDays
		}
		if u.monthOf(monthKey{whose, name}).add(p, e); len(u.months) > MaxMonths {
			return ErrLargePlan
		}
	}
	return nil
}

// MemoryToPlan is about the bytes that planning takes, if the upload replaces as much as it adds.
func (u *Upload) MemoryToPlan() int { return 128 * u.entries }

// share is the i-th of count even shares, which add up to the whole. What is left over is spread too, so any run of them is off by under 1.
func share(whole, i, count int64) int64 {
	left := whole % count
	return whole/count + left*(i+1)/count - left*i/count
}

func (u *Upload) monthOf(key monthKey) *month {
	m := u.byMonth[key]
	if m == nil {
		m = &month{campaign: key.campaign, month: key.month}
		u.byMonth[key], u.months = m, append(u.months, m)
	}
	return m
}
