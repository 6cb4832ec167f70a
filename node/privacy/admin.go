package privacy

import (
	"context"

	"tapline/cluster"
	"tapline/node/frame/admin"
	"tapline/storage"
	"tapline/storage/privacy"
)

// VacuumOp is `tapline cluster vacuum`.
var VacuumOp = admin.Op[admin.None, cluster.Vacuumed]{Name: "cluster-vacuum"}

func (s *Service) vacuumNow(ctx context.Context, _ admin.None) (cluster.Vacuumed, error) {
	return s.vacuumCluster(ctx, s.replica.Now())
}

func noteVacuum(tx *storage.Tx, started storage.Time) (struct{}, error) {
	return struct{}{}, privacy.NoteVacuum(tx, started)
}

func (s *Service) vacuumCluster(ctx context.Context, started storage.Time) (cluster.Vacuumed, error) {
	result, err := s.vacuum.Run(ctx, started, func(step, nodeID string) { admin.Progress(ctx, "%s %s", step, nodeID) })
	if err == nil && result.OK {
		_, err = s.noteVacuum(ctx, started)
	}
	return result, err
}
