// Package re checks and runs regular expressions as Python 3.11's re module
// does for str patterns without flags.
//
// No Go engine accepts the same patterns as Python, or can be limited by anything
// but a clock. So this package parses a pattern into a syntax tree, with Python's
// errors, and matches that tree within a budget of steps.
package re
