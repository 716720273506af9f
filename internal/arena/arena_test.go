package arena

import "testing"

func TestValuesAreDistinctAndZeroAfterReuse(t *testing.T) {
	var pool Pool[int]
	for _, count := range []int{3, 3 * blockLength, blockLength, 5} {
		arena := pool.Arena()
		for i := range count {
			value := arena.New()
			if *value != 0 {
				t.Fatalf("value %d of %d is %d", i, count, *value)
			}
			*value = i + 1
		}
		arena.Release()
	}
}
