package reports

import (
	"math/bits"
	"slices"
	"strings"
)

// These bound the memory of one query.
const (
	maxGroups     = 500_000
	maxValueBytes = 64 << 20
	maxAgeSums    = 2_000_000
)

// groups holds a request's sums. A group is a path down a tree: its bucket, then its value in each dimension.
type groups struct {
	metrics []Metric
	ages    int

	texts      []string
	textPlaces map[string]int32
	linkPlaces map[Dimension]map[int64]int32
	valueBytes int

	nodes    []node // the first is the root
	children map[step]int32

	leaves  []int32
	sums    []exact // for each leaf, one for each metric; a count is in units
	ageSums []ageSum
	payers  [][]int64
}

// step leads from a node to one of its children, by a bucket or by a place in texts.
type step struct{ parent, value int32 }

type node struct {
	step
	leaf int32 // one more than its place in leaves, or 0
}

type ageSum struct {
	AgeFigures
	revenue exact
}

func newGroups(metrics []Metric, ages int) *groups {
	return &groups{
		metrics: metrics, ages: ages, nodes: make([]node, 1),
		textPlaces: map[string]int32{}, linkPlaces: map[Dimension]map[int64]int32{}, children: map[step]int32{},
	}
}

func (g *groups) isFull() bool {
	return len(g.leaves) > maxGroups || g.valueBytes > maxValueBytes || len(g.ageSums) > maxAgeSums
}

func (g *groups) place(text string) int32 {
	place, known := g.textPlaces[text]
	if !known {
		text, place = strings.Clone(text), int32(len(g.texts)) // or it would keep its column's other values
		g.textPlaces[text], g.texts, g.valueBytes = place, append(g.texts, text), g.valueBytes+len(text)
	}
	return place
}

func (g *groups) child(parent, value int32) int32 {
	down := step{parent, value}
	child, known := g.children[down]
	if !known {
		child = int32(len(g.nodes))
		g.children[down], g.nodes = child, append(g.nodes, node{step: down})
	}
	return child
}

// leaf returns the place of a node's sums.
func (g *groups) leaf(at int32) int {
	if g.nodes[at].leaf == 0 {
		g.leaves, g.payers = append(g.leaves, at), append(g.payers, nil)
		g.sums = append(g.sums, make([]exact, len(g.metrics))...)
		g.ageSums = append(g.ageSums, make([]ageSum, g.ages)...)
		g.nodes[at].leaf = int32(len(g.leaves))
	}
	return int(g.nodes[at].leaf - 1)
}

// group is a leaf's path and figures.
type group struct {
	bucket int
	values []string
	Figures
}

func (g *groups) group(leaf int) (found group) {
	at := g.nodes[g.leaves[leaf]]
	for ; at.parent != 0; at = g.nodes[at.parent] {
		found.values = append(found.values, g.texts[at.value])
	}
	slices.Reverse(found.values)
	found.bucket = int(at.value)
	for i, m := range g.metrics {
		sum := g.sums[leaf*len(g.metrics)+i]
		if field := moneyFields[m]; field != nil {
			*field(&found.Figures) = sum.amount()
		} else if field := countFields[m]; field != nil {
			*field(&found.Figures) = sum.units
		}
	}
	return found
}

// drain visits the groups that have a figure, and forgets them all.
func (g *groups) drain(visit func(group) error) error {
	for leaf := range g.leaves {
		if found := g.group(leaf); found.Figures != (Figures{}) {
			if err := visit(found); err != nil {
				return err
			}
		}
	}
	*g = *newGroups(g.metrics, g.ages)
	return nil
}

// keys has one for each tag of a group's links, and none for a link whose history is being deleted.
func (found group) keys(groupBy []Dimension) []Key {
	key := Key{Bucket: found.bucket}
	copy(key.Values[:], found.values)
	if link := slices.Index(groupBy, Link); link >= 0 && key.Values[link] == "" {
		return nil
	}
	tagged := slices.Index(groupBy, Tag)
	if tagged < 0 {
		return []Key{key}
	}
	var keys []Key
	for _, key.Values[tagged] = range tagsIn(found.values[tagged]) {
		keys = append(keys, key)
	}
	return keys
}

func (g *groups) results(groupBy []Dimension) (map[Key]Figures, map[Key][]AgeFigures) {
	figures, ages, payers := make(map[Key]Figures, len(g.leaves)), map[Key][]AgeFigures{}, map[Key][][]int64{}
	for leaf := range g.leaves {
		found := g.group(leaf)
		for _, key := range found.keys(groupBy) {
			sum := figures[key]
			if sum.Add(found.Figures); sum != (Figures{}) {
				figures[key] = sum
			} else {
				delete(figures, key) // a refund has undone a purchase
			}
			if own := g.ageSums[leaf*g.ages:][:g.ages]; slices.ContainsFunc(own, func(a ageSum) bool { return a != ageSum{} }) {
				ages[key] = addAges(ages[key], own)
			}
			if len(g.payers[leaf]) > 0 {
				payers[key] = append(payers[key], g.payers[leaf])
			}
		}
	}
	for key, all := range payers {
		sum := figures[key]
		sum.Payers = countDistinct(all)
		figures[key] = sum
	}
	return figures, ages
}

// countDistinct takes hashes, none of them zero. They are spread evenly, so a bare table is several times quicker than a map.
func countDistinct(lists [][]int64) (count int64) {
	size := 0
	for _, list := range lists {
		size += len(list)
	}
	table := make([]int64, 1<<bits.Len(uint(size+size/2)))
	for _, list := range lists {
		for _, hash := range list {
			slot := int(hash) & (len(table) - 1)
			for table[slot] != 0 && table[slot] != hash {
				slot = (slot + 1) & (len(table) - 1)
			}
			if table[slot] == 0 {
				table[slot], count = hash, count+1
			}
		}
	}
	return count
}

func addAges(to []AgeFigures, sums []ageSum) []AgeFigures {
	if to == nil {
		to = make([]AgeFigures, len(sums))
	}
	for i, sum := range sums {
		was := to[i]
		to[i] = AgeFigures{
			Installs: was.Installs + sum.Installs, Tracked: was.Tracked + sum.Tracked, Active: was.Active + sum.Active,
			Revenue: was.Revenue.Plus(sum.revenue.amount()), Unconverted: was.Unconverted + sum.Unconverted,
		}
	}
	return to
}
