package reports

import (
	"cmp"
	"maps"
	"slices"

	"tapline/storage"
	"tapline/storage/reports"
)

const topBuilds = 100

// AppBuild is what one version of an SDK has sent.
type AppBuild struct {
	Name     string       `json:"name"`
	Version  string       `json:"version"`
	Installs int64        `json:"installs"`
	Events   int64        `json:"events"`
	LastSeen storage.Time `json:"last_seen" openapi:"required"` // the start of that day or hour
}

type builds map[[2]string]AppBuild

func askBuilds(p *pass, s Scope) builds {
	found, query := builds{}, p.Query(p.account.ID, s, reports.Launches, reports.EventCount)
	query.Edges, query.GroupBy = s.Window.edges, []reports.Dimension{reports.SDKName, reports.SDKVersion}
	p.count(query, func(key reports.Key, f reports.Figures) {
		if name := [2]string(key.Values[:2]); name[0] != reports.None {
			b := found[name]
			found[name] = AppBuild{name[0], name[1], b.Installs + f.Launches, b.Events + f.Events, max(b.LastSeen, query.Edges[key.Bucket])}
		}
	})
	return found
}

// list returns those seen last.
func (b builds) list() []AppBuild {
	list := slices.AppendSeq([]AppBuild{}, maps.Values(b))
	slices.SortFunc(list, func(a, b AppBuild) int {
		return cmp.Or(cmp.Compare(b.LastSeen, a.LastSeen), cmp.Compare(b.Installs+b.Events, a.Installs+a.Events),
			cmp.Compare(a.Name, b.Name), cmp.Compare(b.Version, a.Version))
	})
	return list[:min(len(list), topBuilds)]
}
