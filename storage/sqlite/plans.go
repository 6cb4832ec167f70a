package sqlite

/*
typedef struct sqlite3 sqlite3;
extern int sqlite3_auto_extension(void (*)(void));
extern int sqlite3_db_config(sqlite3 *, int, ...);

static int keep_plans(sqlite3 *db, char **message, const void *api) {
	const int enable_qpsg = 1007;
	return sqlite3_db_config(db, enable_qpsg, 1, (int *)0);
}

static int keep_plans_everywhere(void) { return sqlite3_auto_extension((void (*)(void))keep_plans); }
*/
import "C"

import "github.com/mattn/go-sqlite3"

// keepPlans gives connections opened after it SQLite's query planner stability
// guarantee, which the driver has no option for. Without it a plan can depend on
// bound values, and the driver's clearing of them has most statements compiled
// again at each use. So a partial index serves only a query that spells its
// condition out. SQLite ignores a repeated call.
func keepPlans() error {
	if code := C.keep_plans_everywhere(); code != 0 {
		return sqlite3.Error{Code: sqlite3.ErrNo(code)}
	}
	return nil
}
