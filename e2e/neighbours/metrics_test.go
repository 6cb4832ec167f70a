package neighbours

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"tapline/testenv/apitest"
)

// samples are a node's metrics, by name and labels.
type samples map[string]float64

var writerBucket = regexp.MustCompile(`^tapline_writer_seconds_bucket\{function="(.*)",le="(.*)"\}$`)

func (s *site) scrape() samples {
	found := samples{}
	page := apitest.Client{T: s.b, URL: s.metricsURL}.Get("/metrics").Want(http.StatusOK)
	for line := range strings.SplitSeq(page.Body, "\n") {
		i := strings.LastIndexByte(line, ' ')
		if value, err := strconv.ParseFloat(line[i+1:], 64); err == nil && line[0] != '#' {
			found[line[:i]] = value
		}
	}
	return found
}

// longestOnWriter names the slowest function since an earlier scrape, with the
// bound of its bucket in seconds. A release without the metric gives no name.
func (now samples) longestOnWriter(before samples) (function string, bound float64) {
	bounds := map[string]float64{}
	for sample := range now {
		parts := writerBucket.FindStringSubmatch(sample)
		if parts == nil {
			continue
		}
		count := `tapline_writer_seconds_count{function="` + parts[1] + `"}`
		limit, _ := strconv.ParseFloat(parts[2], 64) // Prometheus printed it
		if calls := now[count] - before[count]; calls > 0 && now[sample]-before[sample] == calls {
			if known, ok := bounds[parts[1]]; !ok || limit < known {
				bounds[parts[1]] = limit
			}
		}
	}
	for name, limit := range bounds {
		if limit > bound {
			function, bound = name, limit
		}
	}
	return function, bound
}
