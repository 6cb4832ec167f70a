package storagetest

// PlanStep is a row of EXPLAIN QUERY PLAN.
type PlanStep struct {
	ID      int    `db:"id"`
	Parent  int    `db:"parent"`
	NotUsed int    `db:"notused"`
	Detail  string `db:"detail"`
}
