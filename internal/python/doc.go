// Package python reproduces the Python 3.11 built-ins that the action loader
// applies to values: str.strip, str.isidentifier, int, float, str, repr and
// string.Template.
package python
