package node

import (
	"net/http"

	"tapline/node/mcpapi"
)

func (n *Node) addMCP() error {
	handler := n.unlessLinkHost(mcpapi.Server{Core: n.Core, API: n.API, Manage: n.Manage, Reports: n.Reports, Version: Version()}.Handler())
	for _, method := range []string{http.MethodPost, http.MethodGet, http.MethodDelete} {
		n.router.Handle(method, mcpapi.Path, handler)
	}
	return nil
}
