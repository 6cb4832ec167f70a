package operator

import (
	"context"
	"embed"
	"time"

	"tapline/cluster"
	"tapline/jobs/sweep"
	"tapline/node/frame/ui"
	"tapline/storage/jobruns"
)

//go:embed templates
var files embed.FS

// A member that takes longer is shown as unreachable.
const statusWait = 2 * time.Second

var nodesPage, jobsPage, retentionPage = newPage("nodes"), newPage("jobs"), newPage("retention")

func newPage(name string) ui.Page {
	return ui.NewPage(files, "templates/shared.html", "templates/"+name+".html")
}

type pages struct{ *Monitor }

func (p pages) routes() []ui.Route {
	menu := func(label, icon string, order int) ui.Menu {
		return ui.Menu{Group: ui.Operations, Label: label, Icon: icon, Order: order}
	}
	return []ui.Route{
		ui.Get("/admin/nodes", ui.Operator, p.showNodes, menu("Nodes", "nodes", 10)),
		ui.Get("/admin/jobs", ui.Operator, showJobs, menu("Jobs", "clock", 20)),
		ui.Get("/admin/retention", ui.Operator, p.showRetention, menu("Data retention", "flask", 30)),
	}
}

// Lag is how many log entries a member is behind the furthest.
func (s Status) Lag(member cluster.MemberStatus) uint64 {
	var furthest uint64
	for _, other := range s.Members {
		furthest = max(furthest, other.AppliedIndex)
	}
	return furthest - member.AppliedIndex
}

// Reachable counts the members that answered.
func (s Status) Reachable() (count int) {
	for _, member := range s.Members {
		if member.Reachable {
			count++
		}
	}
	return count
}

// Pending counts the records in their outboxes.
func (s Status) Pending() (count int64) {
	for _, member := range s.Members {
		count += member.OutboxPending
	}
	return count
}

// BackupAge is in milliseconds.
func (s Status) BackupAge() int64 { return int64(1000 * s.Backup.Age) }

func (p pages) showNodes(v *ui.Visit) error {
	ctx, cancel := context.WithTimeout(v.Context(), statusWait)
	defer cancel()
	status := p.Status(ctx)
	if v.Quiet = v.Query("part") == "live"; v.Quiet {
		return v.RenderPart(nodesPage, "live", status)
	}
	return v.Render(nodesPage, "Nodes", status)
}

func showJobs(v *ui.Visit) error {
	page, err := ui.Paginate(v, func(limit, offset int) ([]jobruns.Run, error) {
		return jobruns.Page(v.DB(), v.Query("trigger"), limit, offset)
	})
	if err != nil {
		return err
	}
	return v.Render(jobsPage, "Jobs", struct {
		ui.Paged[jobruns.Run]
		Triggers []ui.Option
	}{page, []ui.Option{{Label: "All"}, {Value: "hourly", Label: "Hourly"}, {Value: "daily", Label: "Daily"}}})
}

func (p pages) showRetention(v *ui.Visit) error {
	return v.Render(retentionPage, "Data retention", p.jobs.scheduler.Preview(v.Context(), jobruns.Request{Trigger: sweep.Name}))
}
