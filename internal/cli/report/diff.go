package report

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
)

// Diff returns the change to a file as a unified diff that `git apply` takes. Credentials are
// redacted. If escape is set, characters that a terminal would obey are escaped.
func Diff(path, before, after string, style Style, escape bool) string {
	name := filepath.ToSlash(path)
	before, after = maskWide(before, after)
	diff := udiff.Unified(diffName("a/"+name), diffName("b/"+name), before, after)
	if !escape && !style.Color {
		return diff
	}
	paints := map[byte]Paint{'-': Red, '+': Green, '@': Cyan}
	var out strings.Builder
	for line := range strings.Lines(diff) {
		line = strings.TrimSuffix(line, "\n")
		if escape {
			line = strings.TrimSuffix(line, "\r")
			line = message.Escape(strings.ReplaceAll(line, "\t", tabStop))
		}
		if paint, painted := paints[line[0]]; painted {
			line = style.Paint(paint, line)
		}
		out.WriteString(line + "\n")
	}
	return out.String()
}

// maskWide masks both texts of a file. The old one may be UTF-16, where a NUL stands beside each character
// of a secret and hides it from the search, so a text that has one is shown without its NULs.
func maskWide(before, after string) (string, string) {
	narrow := strings.ReplaceAll(before, "\x00", "")
	masked, after := loader.MaskVersions(narrow, after)
	if masked == narrow {
		return before, after
	}
	return masked, after
}

// diffName writes a name as git does. The tab tells patch that a space is part of the name.
func diffName(name string) string {
	if strings.Contains(name, " ") {
		return quoteName(name) + "\t"
	}
	return quoteName(name)
}

// quoteName puts a name that has unusual characters in quotes, with git's octal escapes.
func quoteName(name string) string {
	if message.Escape(name) == name && !strings.ContainsAny(name, `"\`) {
		return name
	}
	var out strings.Builder
	for _, c := range []byte(name) {
		if c < ' ' || c > '~' || strings.IndexByte(`"\#`, c) >= 0 {
			fmt.Fprintf(&out, `\%03o`, c)
		} else {
			out.WriteByte(c)
		}
	}
	return `"` + out.String() + `"`
}
