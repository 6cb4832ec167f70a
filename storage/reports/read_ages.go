package reports

import (
	"cmp"
	"slices"

	"tapline/storage/columnar"
)

const quartersPerDay = oneDay / oneQuarter

// addAges adds what a cohort's metric gives to each age.
func (p part) addAges(by *sorting, leaves []int, m Metric, seg *segment) {
	if len(p.ages) == 0 || m != Cohort && m != CohortActive && m != CohortRevenue {
		return
	}
	installed := seg.column(p.timeColumn())
	counted := p.agesOf(installed)
	values := seg.column(metricColumn(m))
	var add func(row uint16, ages []int, sums []ageSum)
	switch m {
	case Cohort:
		add = addMembers(values, seg.column(trackedColumn))
	case CohortActive:
		add = p.addActive(seg)
	default:
		add = p.addPayments(values, seg)
	}
	for i, row := range by.rows {
		add(row, counted[installed.Codes[row]], p.groups.ageSums[leaves[by.piles[i]]*len(p.ages):])
	}
}

// agesOf lists, for each quarter of an hour, the ages that count its installs. The list changes only at their bounds.
func (p part) agesOf(quarters *columnar.Column) [][]int {
	bounds := []int64{allTime.from}
	for _, age := range p.ages {
		bounds = append(bounds, age.installs().from, age.installs().to)
	}
	bounds = slices.Compact(slices.Sorted(slices.Values(bounds)))
	after := make([][]int, len(bounds))
	for place, at := range bounds {
		for i, age := range p.ages {
			if age.installs().overlaps(span{at, at + 1}) {
				after[place] = append(after[place], i)
			}
		}
	}
	lists := make([][]int, len(quarters.Numbers))
	for code, quarter := range quarters.Numbers {
		next, _ := slices.BinarySearch(bounds, quarter*oneQuarter+1)
		lists[code] = after[next-1]
	}
	return lists
}

func (a Age) installs() span { return span{int64(a.From), cmp.Or(int64(a.Before), allTime.to)} }

func addMembers(first, tracked *columnar.Column) func(uint16, []int, []ageSum) {
	return func(row uint16, ages []int, sums []ageSum) {
		if first.Number(row) == 0 {
			return
		}
		isTracked := tracked.Number(row)
		for _, i := range ages {
			sums[i].Installs++
			sums[i].Tracked += isTracked
		}
	}
}

func (p part) addActive(seg *segment) func(uint16, []int, []ageSum) {
	first, active, seqs := seg.column(metricColumn(CohortActive)), seg.column(activeColumn), seg.column(seqColumn)
	wanted := make([]int64, len(p.ages))
	for i, age := range p.ages {
		for day := max(age.First, 1); day <= min(age.Last, followedDays); day++ {
			wanted[i] |= 1 << day
		}
	}
	return func(row uint16, ages []int, sums []ageSum) {
		days := active.Number(row) | seg.returns[seqs.Number(row)]
		if days == 0 || first.Number(row) == 0 {
			return
		}
		for _, i := range ages {
			if days&wanted[i] != 0 {
				sums[i].Active++
			}
		}
	}
}

func (p part) addPayments(net *columnar.Column, seg *segment) func(uint16, []int, []ageSum) {
	paid, installed, waiting := seg.column(quarterColumn), seg.column(installedColumn), seg.column(metricColumn(waitingCount))
	amounts := amountsOf(net)
	return func(row uint16, ages []int, sums []ageSum) {
		day := int(max(0, paid.Number(row)/quartersPerDay-installed.Number(row)/quartersPerDay))
		amount, waits := amounts[net.Codes[row]], waiting.Number(row)
		for _, i := range ages {
			if p.ages[i].First <= day && day <= p.ages[i].Last {
				sums[i].revenue.add(amount)
				sums[i].Unconverted += waits
			}
		}
	}
}
