package reports_test

import (
	"time"
)

const day = 24 * time.Hour

type object = map[string]any
