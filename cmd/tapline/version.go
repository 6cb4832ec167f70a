package main

import (
	"fmt"
	"io"
	"runtime"

	"tapline/node"
)

type versionCommand struct{}

func (versionCommand) Run(g *globals) error {
	build := struct {
		Version  string `json:"version"`
		Go       string `json:"go"`
		Platform string `json:"platform"`
	}{node.Version(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
	return g.print(build, func(w io.Writer) { fmt.Fprintf(w, "tapline %s (%s, %s)\n", build.Version, build.Go, build.Platform) })
}
