package cluster

import (
	"context"
	"time"

	"tapline/migrations"
	"tapline/storage"
)

// Migrated reports whether this replica has every migration of this build.
func (c *Cluster) Migrated() bool { return c.migrated.Load() }

// migrate submits the migrations that this build knows and the cluster lacks.
// They travel as SQL, so a primary of an older release can apply them.
func (c *Cluster) migrate() {
	for c.ctx.Err() == nil {
		missing, err := storage.MissingMigrations(c.db.Reader(c.ctx), c.cfg.Migrations)
		if err == nil && len(missing) == 0 {
			c.migrated.Store(true)
			return
		}
		if err == nil {
			var index uint64
			if index, err = c.calls.migrate.persist(c.ctx, missing); err == nil {
				err = c.db.WaitApplied(c.ctx, index)
			}
		}
		if c.report("migrate", "cannot migrate the schema", err); err != nil {
			sleep(c.ctx, time.Second, nil)
		}
	}
}

func (c *Cluster) serveMigrate(ctx context.Context, known []migrations.Migration) (uint64, error) {
	err := c.db.Update(ctx, func(tx *storage.Tx) error { return storage.Migrate(tx, known) })
	return c.db.Applied(), err
}
