// Package arena allocates the many small values of one file together, and lets the next file
// reuse the memory while it is still in the processor's cache.
package arena

import "sync"

// blockLength holds an ordinary action's values in one block.
const blockLength = 128

// Pool keeps released blocks. The zero Pool is ready, and safe for concurrent use.
type Pool[T any] struct{ blocks sync.Pool }

// Arena hands out zero values. It is not safe for concurrent use.
type Arena[T any] struct {
	pool  *Pool[T]
	first *[blockLength]T // the only block that is reused, since few files need a second
	free  []T
	used  int
}

// Arena returns an empty Arena that draws on p.
func (p *Pool[T]) Arena() Arena[T] { return Arena[T]{pool: p} }

// New returns a new zero value.
func (a *Arena[T]) New() *T {
	if len(a.free) == 0 {
		a.grow()
	}
	value := &a.free[0]
	a.free, a.used = a.free[1:], a.used+1
	return value
}

func (a *Arena[T]) grow() {
	if a.first != nil {
		a.free = make([]T, blockLength)
		return
	}
	if a.first, _ = a.pool.blocks.Get().(*[blockLength]T); a.first == nil {
		a.first = new([blockLength]T)
	}
	a.free = a.first[:]
}

// Release takes back every value, none of which may be used afterwards. An Arena that is
// never released is collected like any other memory.
func (a *Arena[T]) Release() {
	if a.first != nil {
		clear(a.first[:min(a.used, blockLength)])
		a.pool.blocks.Put(a.first)
		*a = a.pool.Arena()
	}
}
