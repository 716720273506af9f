//go:build cgo

package main

// A default build links glibc, since jsonschema imports net. glibc then reserves 64 MiB of
// address space for each thread, and under `ulimit -v` leaves none for Go's heap.
// Releases are built without cgo, and so without this file.

/*
#include <malloc.h>

__attribute__((constructor)) static void share_one_arena(void) {
#ifdef M_ARENA_MAX
	mallopt(M_ARENA_MAX, 1);
#endif
}
*/
import "C"
