package python

import "strings"

// Placeholder is one $name or ${name} of a string.Template.
type Placeholder struct {
	Start, End int // byte offsets of the whole placeholder
	Name       string
	Braced     bool
}

// Placeholders lists the placeholders of text in order. Like string.Template,
// it skips the escape $$ and any $ that starts no placeholder.
func Placeholders(text string) []Placeholder {
	var found []Placeholder
	for at := 0; ; {
		skipped := strings.IndexByte(text[at:], '$')
		if skipped < 0 {
			return found
		}
		at += skipped
		if p, ok := placeholderAt(text, at); ok {
			found = append(found, p)
			at = p.End
		} else if strings.HasPrefix(text[at:], "$$") {
			at += 2
		} else {
			at++
		}
	}
}

// placeholderAt reads the placeholder whose $ is at start.
func placeholderAt(text string, start int) (Placeholder, bool) {
	first := start + 1
	braced := strings.HasPrefix(text[first:], "{")
	if braced {
		first++
	}
	end := first + NameLength(text[first:])
	name := text[first:end]
	if name == "" || braced && !strings.HasPrefix(text[end:], "}") {
		return Placeholder{}, false
	}
	if braced {
		end++
	}
	return Placeholder{Start: start, End: end, Name: name, Braced: braced}, true
}

// NameLength returns the length of the ASCII identifier that text starts with, or 0.
func NameLength(text string) int {
	for i := range len(text) {
		if !isASCIIWord(text[i]) || i == 0 && isDigit(text[i]) {
			return i
		}
	}
	return len(text)
}

// SafeSubstitute is Template.safe_substitute: $$ becomes $, and a placeholder
// that lookup does not know stays as written.
func SafeSubstitute(text string, lookup func(name string) (string, bool)) string {
	var out strings.Builder
	copied := 0
	for _, p := range Placeholders(text) {
		if value, ok := lookup(p.Name); ok {
			out.WriteString(strings.ReplaceAll(text[copied:p.Start], "$$", "$"))
			out.WriteString(value)
			copied = p.End
		}
	}
	out.WriteString(strings.ReplaceAll(text[copied:], "$$", "$"))
	return out.String()
}
