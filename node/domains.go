package node

import (
	"net/http"

	"tapline/node/domains"
	stored "tapline/storage/domains"
)

func (n *Node) addDomains() error {
	n.Domains = domains.New(n.Core)
	n.Taps.OnWaitingDomain = n.Domains.Prompt
	n.API.Add(n.Domains.Routes()...)
	n.router.Handle(http.MethodGet, domains.AskPath, n.Domains.Ask)
	n.Jobs.Add(n.Domains.Job())
	n.Tables.Declare(stored.Retention...)
	n.background(n.Domains.Monitor)
	return nil
}
