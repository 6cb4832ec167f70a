package links_test

import (
	"net/http"

	"tapline/testenv/apitest"
)

func length(r apitest.Response) int {
	var list struct{ Data []any }
	r.Want(http.StatusOK).Decode(&list)
	return len(list.Data)
}
