package links

import (
	"net"
	"strings"

	"tapline/node/decisions/routing"
	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/ui"
	"tapline/storage/links"
)

// shownLink is a link as a page shows it.
type shownLink struct {
	links.Link
	URL    string // canonical
	Path   string // of its page
	Badges []Badge
}

// Badge is a state that is worth a word.
type Badge struct{ Text, Class string }

// Temporary reports whether the link is one.
func (l shownLink) Temporary() bool { return l.Kind == links.Temporary }

// Local reports whether only the node's own machine can open the link.
func (l shownLink) Local() bool {
	host := routing.WebHost(l.URL)
	return net.ParseIP(host).IsLoopback() || strings.HasSuffix("."+host, ".localhost")
}

func present(v *ui.Visit, link links.Link) shownLink {
	shown := shownLink{Link: link, URL: v.Frame.Hosts.LinkURL(v.Account, link.Slug), Path: v.Path("links", link.Slug)}
	if badge, notable := map[links.State]Badge{
		links.Deleted: {"Deleted", "bad"}, links.Paused: {"Paused", "warn"}, links.Expired: {"Expired", "warn"},
	}[link.StateAt(v.Now())]; notable {
		shown.Badges = append(shown.Badges, badge)
	}
	if link.ArchivedAt != 0 {
		shown.Badges = append(shown.Badges, Badge{Text: "Archived"})
	}
	return shown
}

// onLinkPage finds the link that the path names, in any state.
func onLinkPage(handle func(*ui.Visit, shownLink) error) ui.Handler {
	return func(v *ui.Visit) error {
		link, err := links.BySlug(v.DB(), v.Account.ID, v.Param("slug"))
		if err != nil {
			return err
		}
		return handle(v, present(v, link))
	}
}

// tab is the data of a page under a link's heading.
type tab struct {
	Link shownLink
	Body any
}

func newTab(name string) ui.Page {
	return ui.NewPage(files, "templates/heading.html", "templates/"+name+".html")
}

type command = core.Command[change.Change, links.Link]

// commands are those for one kind of link.
type commands struct{ update, remove, restore, purge command }

func (p *pages) commandsFor(link shownLink) commands {
	m := p.commands
	if link.Temporary() {
		return commands{m.UpdateTempLink, m.DeleteTempLink, m.RestoreTempLink, m.PurgeTempLink}
	}
	return commands{m.UpdateLink, m.DeleteLink, m.RestoreLink, m.PurgeLink}
}
