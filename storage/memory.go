package storage

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
static void trim_heap(void) { malloc_trim(0); }
#else
static void trim_heap(void) {}
#endif
*/
import "C"

import "context"

// ReleaseMemory empties the write connection's page cache, and gives the system
// what SQLite has freed, which glibc would otherwise keep.
func (db *DB) ReleaseMemory(ctx context.Context) error {
	defer C.trim_heap()
	return db.betweenTransactions(ctx, func(c *writeConn) error { return c.exec(`PRAGMA shrink_memory`) })
}
