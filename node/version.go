package node

import "runtime/debug"

// release is set by the linker: -X tapline/node.release=v1.2.3.
var release string

// Version names this build: its release, or else the commit that Go recorded.
func Version() string {
	if build, ok := debug.ReadBuildInfo(); ok && release == "" {
		return build.Main.Version
	}
	return release
}
