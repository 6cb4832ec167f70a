package sqlite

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

// TrimHeap implements storage.Driver. Glibc would otherwise keep what is freed.
func (Driver) TrimHeap() { C.trim_heap() }
