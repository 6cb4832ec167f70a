package ingest_test

import (
	"net/http"
	"time"

	"tapline/testenv/sdktest"
)

type object = map[string]any

const day = 24 * time.Hour

// install returns the id that a first launch is given.
func install(o sdktest.Orchard, report object) string {
	o.T.Helper()
	return o.SDK.Post("app-installs", report).Want(http.StatusOK).Field("install_id")
}
