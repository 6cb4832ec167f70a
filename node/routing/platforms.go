package routing

import (
	"slices"
	"strings"

	"tapline/node/useragent"
)

// onPlatform reports whether a visitor meets a rule's platforms. An iPad is both ios and ipad.
func onPlatform(agent useragent.Agent, platforms []string) bool {
	return slices.Contains(platforms, string(agent.Class)) || isIPad(agent) && slices.Contains(platforms, "ipad")
}

func isIPad(agent useragent.Agent) bool {
	return agent.Class == useragent.IOS && (strings.Contains(agent.Raw, "iPad") || strings.Contains(agent.Raw, "Macintosh"))
}
