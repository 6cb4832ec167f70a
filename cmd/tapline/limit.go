package main

import (
	"fmt"

	"tapline/node/frame/fields"
)

// checkLimitFlag refuses what a route would. An operator's list has no maximum.
func checkLimitFlag(count int) error {
	if err := (fields.Limit{}).Check(count); err != nil {
		return fmt.Errorf("--%w", err)
	}
	return nil
}
