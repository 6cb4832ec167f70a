package node

import (
	"net/http"

	"tapline/node/activity"
	"tapline/node/pixel"
	"tapline/node/web"
	"tapline/storage/sitekeys"
)

func (n *Node) addPixel() error {
	n.Pixel = pixel.New(n.Core)
	activity.WebBatches.Handle(n.Records, activity.ApplyWebBatches)
	n.API.Add(n.Pixel.Routes()...)
	n.router.Handle(http.MethodGet, pixel.ScriptPath, n.unlessLinkHost(pixel.ServeScript))
	n.Tables.Declare(sitekeys.Retention...)
	return nil
}

// unlessLinkHost leaves a path to the links on an account's own hosts.
func (n *Node) unlessLinkHost(handler web.Handler) web.Handler {
	return func(w http.ResponseWriter, r *web.Request) error {
		if owner, _ := n.Hosts.Owner(r.Host); owner != "" {
			return n.router.Decline(w, r)
		}
		return handler(w, r)
	}
}
