// Package e2e tests Tapline from outside, as real processes.
package e2e

import (
	"testing"

	"tapline/e2e/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }
