package reports

import (
	"fmt"
	"strings"

	"tapline/storage"
)

// calibrationBounds cut probabilities into bands, more finely where credit is given.
var calibrationBounds = []float64{0, 0.4, 0.6, 0.8, 0.9, 0.95, 0.99, 1}

// Band is the proven installs for which the fingerprint stated a probability from From, and under To unless that is 1.
type Band struct {
	From     float64 `db:"low" json:"from"`
	To       float64 `db:"high" json:"to"`
	Installs int64   `db:"installs" json:"installs"`
	Stated   float64 `db:"stated" json:"stated"`   // the mean probability
	Right    int64   `db:"same_link" json:"right"` // how many had the link that the fingerprint put first
}

// Calibration has a row for each band with an install, the surest first.
func (p Period) Calibration(q storage.Querier) ([]Band, error) {
	var bands []string
	for i, high := range calibrationBounds[1:] {
		bands = append(bands, fmt.Sprintf("(%.2f, %.2f)", calibrationBounds[i], high))
	}
	// The mean is of whole numbers, since a sum of fractions depends on the order of the rows.
	return storage.All[Band](q, `WITH bands (low, high) AS (VALUES `+strings.Join(bands, ", ")+`),
		shadows AS MATERIALIZED (
			SELECT match_details ->> '$.shadow.probability' AS stated, match_details ->> '$.shadow.same_link' AS same_link
			FROM `+allInstalls("fp_shadow_agree, match_details")+` WHERE`+inPeriod+`AND fp_shadow_agree IS NOT NULL)
		SELECT low, high, count(*) AS installs, round(avg(round(stated * 10000))) / 10000 AS stated,
			sum(same_link IS 1) AS same_link
		FROM shadows JOIN bands ON stated >= low AND (stated < high OR high = 1) GROUP BY 1, 2 ORDER BY 1 DESC`, p.args()...)
}
