package useragent

import (
	"regexp"
	"strings"
)

// Brand is a maker of Android phones that has a store of its own, or "".
type Brand string

// Every other maker uses Google Play.
const (
	Huawei  Brand = "Huawei"
	Samsung Brand = "Samsung"
	Xiaomi  Brand = "Xiaomi"
	Vivo    Brand = "vivo"
)

// The first row that matches wins. Both patterns see lower case.
var brands = []struct {
	brand        Brand
	initials     string // of all that model matches, which spares each tap most of the patterns
	agent, model *regexp.Regexp
}{
	{Huawei, "h", regexp.MustCompile(`huawei|honor|harmonyos|hmscore`), regexp.MustCompile(`^(huawei|honor)`)},
	{Samsung, "s", regexp.MustCompile(`samsung|sm-[a-z]\d{3}|gt-[in]\d{4}`), regexp.MustCompile(`^sm-[a-z]\d{3}`)},
	{
		Xiaomi, "xrpm2", regexp.MustCompile(`xiaomi|miui|hyperos|redmi|poco`),
		regexp.MustCompile(`^(xiaomi|redmi|poco|mi\b|mi\d|mix\b|m\d{4}|2\d{6})`),
	},
	{Vivo, "v", regexp.MustCompile(`\bvivo\b|vivobrowser`), regexp.MustCompile(`^(vivo\b|v\d{4})`)},
}

func brandOfAgent(text string) Brand {
	text = strings.ToLower(text)
	for _, row := range brands {
		if row.agent.MatchString(text) {
			return row.brand
		}
	}
	return ""
}

func brandOfModel(model string) Brand {
	if model == "" {
		return ""
	}
	for _, row := range brands {
		if strings.IndexByte(row.initials, model[0]) >= 0 && row.model.MatchString(model) {
			return row.brand
		}
	}
	return ""
}

func firstBrand(a, b Brand) Brand {
	for _, row := range brands {
		if row.brand == a || row.brand == b {
			return row.brand
		}
	}
	return ""
}
