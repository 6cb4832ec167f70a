package postbacks

import (
	"errors"
	"strconv"
	"strings"

	"tapline/storage"
)

// factsSQL is a postback as one line of words. The index postbacks_by_time holds it ready, and a bucket's
// lines come back as one text, which is many times quicker than rows or GROUP BY.
const factsSQL = `period || ' ' || store_id || ' ' || network || ' ' || source || ' ' || kind || ' ' ||
	ifnull(interaction, '') || ' ' || ifnull(value, '') || ' ' || standing`

var errFacts = errors.New("a stored postback has a space in a value")

// Tally is the postbacks that differ only in their id and their time.
type Tally struct {
	Postback
	Count    int64
	ByBucket []BucketCount // oldest first, and none is empty
}

// BucketCount is how many arrived between the edge with that index and the next.
type BucketCount struct {
	Bucket int
	Count  int64
}

// Tallies returns an account's postbacks that arrived between some rising edges.
func Tallies(q storage.Querier, accountID int64, edges []storage.Time) (all []*Tally, err error) {
	byLine := map[string]*Tally{}
	for bucket := range len(edges) - 1 {
		lines, err := storage.One[string](q, `SELECT ifnull(group_concat(`+factsSQL+`, char(10)), '') FROM postbacks
			WHERE user_id = ? AND received_at >= ? AND received_at < ?`, accountID, edges[bucket], edges[bucket+1])
		if err != nil {
			return nil, err
		} else if lines == "" {
			continue
		}
		for line := range strings.SplitSeq(lines, "\n") {
			tally := byLine[line]
			if tally == nil {
				line = strings.Clone(line) // or it would keep the whole text in memory
				tally = new(Tally)
				if tally.Postback, err = parseFacts(line); err != nil {
					return nil, err
				}
				byLine[line], all = tally, append(all, tally)
			}
			tally.add(bucket)
		}
	}
	return all, nil
}

func (t *Tally) add(bucket int) {
	if t.Count++; t.Count == 1 || t.LastBucket() != bucket {
		t.ByBucket = append(t.ByBucket, BucketCount{Bucket: bucket})
	}
	t.ByBucket[len(t.ByBucket)-1].Count++
}

// LastBucket is the one in which the newest arrived.
func (t *Tally) LastBucket() int { return t.ByBucket[len(t.ByBucket)-1].Bucket }

func parseFacts(line string) (Postback, error) {
	words := strings.Split(line, " ")
	if len(words) != 8 {
		return Postback{}, errFacts
	}
	period, badPeriod := strconv.Atoi(words[0])
	storeID, badStoreID := strconv.ParseInt(words[1], 10, 64)
	return Postback{
		Period: period, StoreID: storeID, Network: words[2], Source: words[3], Kind: words[4],
		Interaction: storage.Text(words[5]), Value: storage.Text(words[6]), Standing: words[7],
	}, errors.Join(badPeriod, badStoreID)
}
