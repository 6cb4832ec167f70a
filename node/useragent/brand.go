package useragent

import (
	"regexp"
	"strings"

	"tapline/node/memo"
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
	agent, model *regexp.Regexp
}{
	{Huawei, regexp.MustCompile(`huawei|honor|harmonyos|hmscore`), regexp.MustCompile(`^(huawei|honor)`)},
	{Samsung, regexp.MustCompile(`samsung|sm-[a-z]\d{3}|gt-[in]\d{4}`), regexp.MustCompile(`^sm-[a-z]\d{3}`)},
	{Xiaomi, regexp.MustCompile(`xiaomi|miui|hyperos|redmi|poco`), regexp.MustCompile(`^(xiaomi|redmi|poco|mi\b|mi\d|mix\b|m\d{4}|2\d{6})`)},
	{Vivo, regexp.MustCompile(`\bvivo\b|vivobrowser`), regexp.MustCompile(`^(vivo\b|v\d{4})`)},
}

var modelBrands = memo.New[string, Brand](1 << 20)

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
	for _, row := range brands {
		if row.model.MatchString(model) {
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
