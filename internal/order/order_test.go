package order_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/cleveragents/actionlint/internal/order"
)

func TestEqualKeysKeepTheirOrder(t *testing.T) {
	var got, even, odd []string
	for i := range 100 {
		got = append(got, strconv.Itoa(i))
	}
	for i := 0; i < len(got); i += 2 {
		even = append(even, got[i])
		odd = append(odd, got[i+1])
	}
	order.By(got, func(number string) byte { return number[len(number)-1] % 2 })
	if want := slices.Concat(even, odd); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFindReturnsTheLastWithTheKey(t *testing.T) {
	words := []string{"a", "one", "two", "three"}
	for length, want := range []string{"none", "a", "none", "two", "none", "three", "none"} {
		got := "none"
		if found := order.Find(words, length, func(word string) int { return len(word) }); found != nil {
			got = *found
		}
		if got != want {
			t.Errorf("length %d: got %s, want %s", length, got, want)
		}
	}
}
