// Package re checks and runs regular expressions as Python 3.11's re module
// does for str patterns without flags.
//
// No Go engine accepts the same patterns as Python, so this package parses
// them itself. A simple pattern is matched directly on its syntax tree, and
// any other is translated for regexp2.
package re
