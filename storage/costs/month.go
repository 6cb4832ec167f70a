package costs

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/money"
)

// campaign is whose costs a row holds.
type campaign struct {
	Network    string `db:"network" json:"network"`
	AdAccount  string `db:"ad_account" json:"ad_account"`
	Campaign   string `db:"campaign" json:"campaign"`
	CampaignID string `db:"campaign_id" json:"campaign_id"`
	App        string `db:"app_id" json:"app_id"`
	Currency   string `db:"currency" json:"currency"`
}

// part is a share of a campaign. What it leaves empty, it covers whole.
type part struct {
	Adgroup    string `json:"adgroup,omitempty"`
	AdgroupID  string `json:"adgroup_id,omitempty"`
	Creative   string `json:"creative,omitempty"`
	CreativeID string `json:"creative_id,omitempty"`
	Country    string `json:"country,omitempty"`
}

// entry is what one part cost on one day of its month.
type entry struct {
	part                int32
	day                 uint8
	spread              bool
	amount              money.Amount
	impressions, clicks int64
}

func (e entry) isZero() bool { return e.amount == 0 && e.impressions == 0 && e.clicks == 0 }

// month is a row of costs, unpacked.
type month struct {
	campaign
	month   string // YYYY-MM
	parts   []part
	entries []entry

	indexOf map[part]int32 // of the parts that add has met
}

func (m *month) add(p part, e entry) {
	index, known := m.indexOf[p]
	if !known {
		if m.indexOf == nil {
			m.indexOf = map[part]int32{}
		}
		index = int32(len(m.parts))
		m.indexOf[p], m.parts = index, append(m.parts, p)
	}
	e.part = index
	m.entries = append(m.entries, e)
}

func dateIn(month string, day uint8) string {
	return month + string([]byte{'-', '0' + day/10, '0' + day%10})
}

// daySet has a bit for each day of a month.
type daySet uint32

func (s daySet) has(day uint8) bool { return s&(1<<day) != 0 }

// daysBetween returns the days of a month that lie between two dates.
func daysBetween(month, firstDate, lastDate string) (days daySet) {
	for day := uint8(1); day <= 31; day++ {
		if date := dateIn(month, day); firstDate <= date && date <= lastDate {
			days |= 1 << day
		}
	}
	return days
}

// row is a month as it is stored, and as it passes between nodes.
type row struct {
	Seq       int64 `db:"seq" json:"-"`
	AccountID int64 `db:"user_id" json:"-"`
	campaign
	FirstDate string       `db:"first_date" json:"first_date"`
	LastDate  string       `db:"last_date" json:"last_date"`
	Amount    money.Amount `db:"amount" json:"amount"`
	Parts     storage.JSON `db:"parts" json:"parts"`
	// Five unsigned varints for each entry: its part's index, twice its day plus one if it is spread,
	// its amount, its impressions and its clicks.
	Days []byte `db:"days" json:"days"`
}

// rowsBetween visits the rows that have a day between two dates, oldest month first.
func rowsBetween(q storage.Querier, accountID int64, firstDate, lastDate string, visit func(row) error) error {
	return storage.Each(q, visit, `SELECT * FROM costs WHERE user_id = ?1
		AND first_date BETWEEN substr(?2, 1, 7) AND ?3 AND last_date >= ?2 ORDER BY first_date, currency, last_date, seq`,
		accountID, firstDate, lastDate)
}

// pack takes a month that has an entry. Entries of one part and day become one.
func (m *month) pack() row {
	slices.SortFunc(m.entries, func(a, b entry) int { return cmp.Or(cmp.Compare(a.day, b.day), cmp.Compare(a.part, b.part)) })
	parts, _ := json.Marshal(m.parts) // texts always encode
	r := row{
		campaign: m.campaign, Parts: storage.JSON(parts),
		FirstDate: dateIn(m.month, m.entries[0].day), LastDate: dateIn(m.month, m.entries[len(m.entries)-1].day),
	}
	var sum entry
	for i, e := range m.entries {
		sum = entry{e.part, e.day, sum.spread || e.spread, sum.amount.Plus(e.amount), sum.impressions + e.impressions, sum.clicks + e.clicks}
		if i+1 < len(m.entries) && m.entries[i+1].day == e.day && m.entries[i+1].part == e.part {
			continue
		}
		day := int64(sum.day) * 2
		if sum.spread {
			day++
		}
		for _, number := range [...]int64{int64(sum.part), day, int64(sum.amount), sum.impressions, sum.clicks} {
			r.Days = binary.AppendUvarint(r.Days, uint64(number))
		}
		r.Amount, sum = r.Amount.Plus(sum.amount), entry{}
	}
	return r
}

var errDamaged = errors.New("a row of costs is damaged")

func (r *row) month() string { return r.FirstDate[:strings.LastIndexByte(r.FirstDate, '-')] }

func (r *row) unpack() (*month, error) {
	m := &month{campaign: r.campaign, month: r.month()}
	if err := json.Unmarshal([]byte(r.Parts), &m.parts); err != nil {
		return nil, err
	}
	return m, r.eachEntry(func(e entry) { m.entries = append(m.entries, e) })
}

func (r *row) eachEntry(visit func(entry)) error {
	for rest := r.Days; len(rest) > 0; {
		var numbers [5]int64
		for i := range numbers {
			number, size := binary.Uvarint(rest)
			if size <= 0 {
				return errDamaged
			}
			numbers[i], rest = int64(number), rest[size:]
		}
		visit(entry{int32(numbers[0]), uint8(numbers[1] / 2), numbers[1]%2 == 1, money.Amount(numbers[2]), numbers[3], numbers[4]})
	}
	return nil
}
