package sweep_test

import (
	"testing"

	"tapline/testenv/nodetest"
)

// A failure here is mended in the table's storage/<family>/retention.go, which
// its feature passes to Node.Tables.Declare.
func TestEveryTableAndColumnDeclaresItsRetention(t *testing.T) {
	n := nodetest.Start(t)
	if err := n.Tables.Check(n.DB.Reader(t.Context())); err != nil {
		t.Error(err)
	}
}
