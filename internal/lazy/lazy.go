// Package lazy keeps start-up short, since most runs use few of our regular expressions.
package lazy

import (
	"regexp"
	"sync"
)

// Pattern returns a regular expression that is compiled on first use.
func Pattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
