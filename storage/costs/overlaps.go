package costs

// Two parts overlap unless they differ in something that both of them say.

// shape is which of its fields a part says.
type shape struct{ adgroup, adgroupID, creative, creativeID, country bool }

func (p part) shape() shape {
	return shape{p.Adgroup != "", p.AdgroupID != "", p.Creative != "", p.CreativeID != "", p.Country != ""}
}

// comparedWith returns what of p must be equal in a part of another shape. An id that both have goes before the name.
func (p part) comparedWith(other shape) (key part) {
	if other.adgroupID && p.AdgroupID != "" {
		key.AdgroupID = p.AdgroupID
	} else if other.adgroup {
		key.Adgroup = NameKey(p.Adgroup)
	}
	if other.creativeID && p.CreativeID != "" {
		key.CreativeID = p.CreativeID
	} else if other.creative {
		key.Creative = NameKey(p.Creative)
	}
	if other.country {
		key.Country = p.Country
	}
	return key
}

func byShape(parts []part) map[shape][]int {
	indexes := map[shape][]int{}
	for i, p := range parts {
		indexes[p.shape()] = append(indexes[p.shape()], i)
	}
	return indexes
}

// markOverlaps adds, for each of the other parts, the days on which m has a part that overlaps it.
// There are few shapes, so going by them spares comparing every pair of parts.
func (m *month) markOverlaps(others []part, overlapped []daySet) {
	days := make([]daySet, len(m.parts))
	for _, e := range m.entries {
		days[e.part] |= 1 << e.day
	}
	otherShapes := byShape(others)
	for ownShape, own := range byShape(m.parts) {
		for otherShape, theirs := range otherShapes {
			daysOf := map[part]daySet{}
			for _, i := range own {
				daysOf[m.parts[i].comparedWith(otherShape)] |= days[i]
			}
			for _, i := range theirs {
				overlapped[i] |= daysOf[others[i].comparedWith(ownShape)]
			}
		}
	}
}
