package devices

import "strings"

// appleModels are the devices that run iOS 12 or later. After a model's own name
// come others that device libraries give it and that appendBare does not make equal.
var appleModels = []struct{ codes, names string }{
	{"iPhone6,1 iPhone6,2", "iPhone 5s"},
	{"iPhone7,2", "iPhone 6"},
	{"iPhone7,1", "iPhone 6 Plus"},
	{"iPhone8,1", "iPhone 6s"},
	{"iPhone8,2", "iPhone 6s Plus"},
	{"iPhone8,4", "iPhone SE (2016)|iPhone SE 1"},
	{"iPhone9,1 iPhone9,3", "iPhone 7"},
	{"iPhone9,2 iPhone9,4", "iPhone 7 Plus"},
	{"iPhone10,1 iPhone10,4", "iPhone 8"},
	{"iPhone10,2 iPhone10,5", "iPhone 8 Plus"},
	{"iPhone10,3 iPhone10,6", "iPhone X"},
	{"iPhone11,2", "iPhone XS"},
	{"iPhone11,4 iPhone11,6", "iPhone XS Max"},
	{"iPhone11,8", "iPhone XR"},
	{"iPhone12,1", "iPhone 11"},
	{"iPhone12,3", "iPhone 11 Pro"},
	{"iPhone12,5", "iPhone 11 Pro Max"},
	{"iPhone12,8", "iPhone SE (2020)|iPhone SE 2"},
	{"iPhone13,1", "iPhone 12 mini"},
	{"iPhone13,2", "iPhone 12"},
	{"iPhone13,3", "iPhone 12 Pro"},
	{"iPhone13,4", "iPhone 12 Pro Max"},
	{"iPhone14,2", "iPhone 13 Pro"},
	{"iPhone14,3", "iPhone 13 Pro Max"},
	{"iPhone14,4", "iPhone 13 mini"},
	{"iPhone14,5", "iPhone 13"},
	{"iPhone14,6", "iPhone SE (2022)|iPhone SE 3"},
	{"iPhone14,7", "iPhone 14"},
	{"iPhone14,8", "iPhone 14 Plus"},
	{"iPhone15,2", "iPhone 14 Pro"},
	{"iPhone15,3", "iPhone 14 Pro Max"},
	{"iPhone15,4", "iPhone 15"},
	{"iPhone15,5", "iPhone 15 Plus"},
	{"iPhone16,1", "iPhone 15 Pro"},
	{"iPhone16,2", "iPhone 15 Pro Max"},
	{"iPhone17,1", "iPhone 16 Pro"},
	{"iPhone17,2", "iPhone 16 Pro Max"},
	{"iPhone17,3", "iPhone 16"},
	{"iPhone17,4", "iPhone 16 Plus"},
	{"iPhone17,5", "iPhone 16e"},
	{"iPhone18,1", "iPhone 17 Pro"},
	{"iPhone18,2", "iPhone 17 Pro Max"},
	{"iPhone18,3", "iPhone 17"},
	{"iPhone18,4", "iPhone Air|iPhone 17 Air"},
	{"iPhone18,5", "iPhone 17e"},
	{"iPhone19,2", "iPhone 18 Pro"},
	{"iPhone19,3 iPhone19,7", "iPhone 18 Pro Max"},
	{"iPhone19,4", "iPhone Duo"},

	{"iPad6,11 iPad6,12", "iPad (5th generation)"},
	{"iPad7,5 iPad7,6", "iPad (6th generation)"},
	{"iPad7,11 iPad7,12", "iPad (7th generation)"},
	{"iPad11,6 iPad11,7", "iPad (8th generation)"},
	{"iPad12,1 iPad12,2", "iPad (9th generation)"},
	{"iPad13,18 iPad13,19", "iPad (10th generation)"},
	{"iPad15,7 iPad15,8", "iPad (A16)|iPad 11"},

	{"iPad4,4 iPad4,5 iPad4,6", "iPad mini 2"},
	{"iPad4,7 iPad4,8 iPad4,9", "iPad mini 3"},
	{"iPad5,1 iPad5,2", "iPad mini 4"},
	{"iPad11,1 iPad11,2", "iPad mini (5th generation)"},
	{"iPad14,1 iPad14,2", "iPad mini (6th generation)"},
	{"iPad16,1 iPad16,2", "iPad mini (A17 Pro)|iPad mini 7"},

	{"iPad4,1 iPad4,2 iPad4,3", "iPad Air (1st generation)"},
	{"iPad5,3 iPad5,4", "iPad Air 2"},
	{"iPad11,3 iPad11,4", "iPad Air (3rd generation)"},
	{"iPad13,1 iPad13,2", "iPad Air (4th generation)"},
	{"iPad13,16 iPad13,17", "iPad Air (5th generation)"},
	{"iPad14,8 iPad14,9", "iPad Air 11-inch (M2)"},
	{"iPad14,10 iPad14,11", "iPad Air 13-inch (M2)"},
	{"iPad15,3 iPad15,4", "iPad Air 11-inch (M3)"},
	{"iPad15,5 iPad15,6", "iPad Air 13-inch (M3)"},
	{"iPad16,8 iPad16,9", "iPad Air 11-inch (M4)"},
	{"iPad16,10 iPad16,11", "iPad Air 13-inch (M4)"},

	{"iPad6,3 iPad6,4", "iPad Pro 9.7-inch"},
	{"iPad7,3 iPad7,4", "iPad Pro 10.5-inch"},
	{"iPad8,1 iPad8,2 iPad8,3 iPad8,4", "iPad Pro 11-inch (1st generation)"},
	{"iPad8,9 iPad8,10", "iPad Pro 11-inch (2nd generation)"},
	{"iPad13,4 iPad13,5 iPad13,6 iPad13,7", "iPad Pro 11-inch (3rd generation)"},
	{"iPad14,3 iPad14,4", "iPad Pro 11-inch (4th generation)"},
	{"iPad16,3 iPad16,4", "iPad Pro 11-inch (M4)|iPad Pro 11-inch 5"},
	{"iPad17,1 iPad17,2", "iPad Pro 11-inch (M5)"},
	{"iPad6,7 iPad6,8", "iPad Pro 12.9-inch (1st generation)"},
	{"iPad7,1 iPad7,2", "iPad Pro 12.9-inch (2nd generation)"},
	{"iPad8,5 iPad8,6 iPad8,7 iPad8,8", "iPad Pro 12.9-inch (3rd generation)"},
	{"iPad8,11 iPad8,12", "iPad Pro 12.9-inch (4th generation)"},
	{"iPad13,8 iPad13,9 iPad13,10 iPad13,11", "iPad Pro 12.9-inch (5th generation)"},
	{"iPad14,5 iPad14,6", "iPad Pro 12.9-inch (6th generation)"},
	{"iPad16,5 iPad16,6", "iPad Pro 13-inch (M4)|iPad Pro 12.9-inch 7"},
	{"iPad17,3 iPad17,4", "iPad Pro 13-inch (M5)"},

	{"iPod7,1", "iPod touch (6th generation)"},
	{"iPod9,1", "iPod touch (7th generation)"},
}

// Some libraries mean the first of the line by these names, and others any of it.
var appleLines = map[string]string{
	"iPhone SE": "iPhone8,4", "iPad Air": "iPad4,1", "iPad Pro 11-inch": "iPad8,1", "iPad Pro 12.9-inch": "iPad6,7",
}

// apple has every code and name, as appendBare leaves it, and every Key.
var apple = indexApple()

func indexApple() map[string]Model {
	index := map[string]Model{}
	bare := func(text string) string { return string(appendBare(nil, strings.ToLower(text))) }
	for _, row := range appleModels {
		name, _, _ := strings.Cut(row.names, "|")
		for code := range strings.FieldsSeq(row.codes) {
			index[bare(code)] = Model{Key: strings.ToLower(name), Name: name, form: listedCode}
		}
		for other := range strings.SplitSeq(row.names, "|") {
			index[bare(other)] = Model{Key: strings.ToLower(name), Name: name, form: listedName}
		}
		index[strings.ToLower(name)] = index[bare(name)]
	}
	for line, first := range appleLines {
		index[bare(line)] = Model{Key: index[bare(first)].Key, Name: line, form: vagueName}
	}
	return index
}

// appendBare leaves out what libraries disagree on, so that "ipad pro 12.9-inch
// (3rd generation)" and "ipad pro 12-inch 3" are both "ipadpro123".
func appendBare(bare []byte, name string) []byte {
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return strings.ContainsRune(` -_()"`, r) }) {
		switch {
		case word == "inch" || word == "generation" || word == "gen":
			continue
		case word[0] >= '0' && word[0] <= '9':
			word, _, _ = strings.Cut(word, ".")
			for _, ordinal := range [...]string{"st", "nd", "rd", "th"} {
				word = strings.TrimSuffix(word, ordinal)
			}
		}
		bare = append(bare, word...)
	}
	return bare
}

func readApple(text string) Model {
	var room [48]byte
	if listed, ok := apple[string(appendBare(room[:0], text))]; ok {
		return listed
	}
	if strings.Contains(text, ",") && !strings.Contains(text, " ") {
		return Model{Key: text, form: newCode}
	}
	return Model{Key: text, form: vagueName}
}
