package reports_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"tapline/testenv/apitest"
	"tapline/testenv/pagetest"
)

func TestNoFormulaBeginsInsideABreakdownsCell(t *testing.T) {
	n, _, owner := pagetest.Orchard(t)
	n.Visitor().With("User-Agent", apitest.Android).Get("/r/orchard/pears?utm_source=" + url.QueryEscape("a;=1-1"))
	n.Settle()
	file := owner.Get("/dashboard/orchard/overview/breakdown.csv?by=utm_source").Want(http.StatusOK).Body
	if !strings.Contains(file, "\na;'=1-1,1,") {
		t.Errorf("the file is:\n%s", file)
	}
}
