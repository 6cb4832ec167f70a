package privacy_test

import (
	"fmt"
	"net/http"
	"testing"

	"tapline/testenv/pagetest"
)

func TestTheAuditLogPagesBothWays(t *testing.T) {
	_, account, owner := pagetest.Orchard(t)
	for i := range 60 {
		account.Owner.Post("links", object{"slug": fmt.Sprint("link-", i)}).Want(http.StatusCreated)
	}
	newest := owner.Get("/dashboard/orchard/settings/audit").Says(http.StatusOK, "link-59", "link-10").Omits("link-9<", "Newer")
	older := owner.Get(newest.Find(`href="([^"]+)" rel="next"`)).Says(http.StatusOK, "link-9").Omits("link-10", "Older")
	owner.Get(older.Find(`href="([^"]+)" rel="prev"`)).Says(http.StatusOK, "link-59", "link-10")
}
