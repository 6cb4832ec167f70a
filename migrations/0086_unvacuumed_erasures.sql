-- The table is never pruned, and only these rows are ever looked for by time.
CREATE INDEX erasures_unvacuumed ON erasures (user_id, erased_at) WHERE NOT vacuumed;
