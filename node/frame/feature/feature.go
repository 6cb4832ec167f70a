// Package feature is how a feature tells a node what it adds.
package feature

import (
	"context"
	"io/fs"

	"github.com/prometheus/client_golang/prometheus"

	"tapline/jobs"
	"tapline/node/frame/admin"
	"tapline/node/frame/api"
	"tapline/node/frame/core"
	"tapline/node/frame/ui"
	"tapline/node/frame/web"
	"tapline/storage/backlog"
	"tapline/storage/retention"
)

// Feature is one line of a node's list. Its constructor takes what it needs, and starts nothing.
type Feature interface{ Parts() Parts }

// Parts is what a feature adds. Any of it can be left out.
type Parts struct {
	Tables []retention.Table

	API      []api.Route
	Pages    []ui.Route
	Assets   fs.FS // its directory static has the pages' scripts and stylesheets
	Routes   []Route
	Fallback web.Handler     // for what matches no route; only one feature has it
	Admin    []admin.Handler // what answers the command line

	// The primary runs these.
	Records []core.RecordHandler
	Backlog []backlog.Handler
	Jobs    []jobs.Job

	// Loops run on every node, from its start until their context ends.
	Loops   []func(context.Context)
	Close   func() error // called once the loops have returned
	Metrics []prometheus.Collector
}

// Route is one that is neither the API's nor the dashboard's.
type Route struct {
	Method, Path string
	Handle       web.Handler
	// YieldsToLinks leaves the path to a link on an account's own hosts.
	YieldsToLinks bool
}
