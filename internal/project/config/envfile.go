package config

import (
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/source"
)

// ParseEnvFile reads a .env file as python-dotenv does with interpolation off. Where that
// skips a line with a warning, this has a problem. No problem quotes a line, which may hold a secret.
func ParseEnvFile(text string) (map[string]string, []source.Problem) {
	if !utf8.ValidString(text) {
		return nil, []source.Problem{{Cause: "The file is not UTF-8", Help: "Save it as UTF-8"}}
	}
	r := envReader{text: text, rest: strings.TrimPrefix(text, source.BOM), env: map[string]string{}}
	for r.take(python.IsSpace); r.rest != ""; r.take(python.IsSpace) {
		r.binding()
		r.take(isInLine)
	}
	return r.env, r.problems
}

type envReader struct {
	text, rest string
	env        map[string]string
	problems   []source.Problem
}

func isInLine(c rune) bool { return c != '\r' && c != '\n' }
func isBlank(c rune) bool  { return isInLine(c) && python.IsSpace(c) }

// take consumes and returns the leading characters that pass the test.
func (r *envReader) take(test func(rune) bool) string {
	before := r.rest
	r.rest = strings.TrimLeftFunc(before, test)
	return before[:len(before)-len(r.rest)]
}

func (r *envReader) refuse(cause, help string) {
	here := source.At(len(r.text) - len(r.rest))
	r.problems = append(r.problems, source.Problem{Span: here, Cause: cause, Help: help})
}

// binding reads NAME=VALUE, a NAME alone, which leaves it without a value, or a comment.
func (r *envReader) binding() {
	after, isExported := strings.CutPrefix(r.rest, "export")
	if name := strings.TrimLeftFunc(after, isBlank); isExported && name != after {
		r.rest = name
	}
	if strings.HasPrefix(r.rest, "#") {
		return
	}
	name := r.name()
	r.take(isBlank)
	hasValue := strings.HasPrefix(r.rest, "=")
	if name == "" || !hasValue && !r.atLineEnd() {
		r.refuse("This line is not NAME=VALUE", "Correct it, or start it with '#'")
		return
	}
	if !hasValue {
		delete(r.env, name)
		return
	}
	r.rest = r.rest[len("="):]
	value, closed := r.value()
	r.take(isBlank)
	switch {
	case !closed:
		r.refuse("This quote is never closed", "Add the closing quote")
	case !r.atLineEnd():
		r.refuse("There is text after the closing quote", "Move it inside the quotes, or start it with '#'")
	default:
		r.env[name] = value
	}
}

func (r *envReader) atLineEnd() bool {
	return r.rest == "" || strings.IndexByte("#\r\n", r.rest[0]) >= 0
}

func (r *envReader) name() string {
	inside, quoted := strings.CutPrefix(r.rest, "'")
	if !quoted {
		return r.take(func(c rune) bool { return c != '=' && c != '#' && !python.IsSpace(c) })
	}
	name, rest, closed := strings.Cut(inside, "'")
	if !closed || name == "" {
		return ""
	}
	r.rest = rest
	return name
}

// value reads what follows the "=". Without quotes, a comment starts at a "#" that follows white space.
func (r *envReader) value() (value string, closed bool) {
	afterBlank := r.take(isBlank) != ""
	if strings.HasPrefix(r.rest, `"`) {
		return r.quoted(`\'"abfnrtv`, "\\'\"\a\b\f\n\r\t\v")
	}
	if strings.HasPrefix(r.rest, "'") {
		return r.quoted(`\'`, `\'`)
	}
	line := r.take(isInLine)
	for i, c := range line {
		if c == '#' && afterBlank {
			return python.Strip(line[:i]), true
		}
		afterBlank = python.IsSpace(c)
	}
	return python.Strip(line), true
}

// quoted reads a value that may span lines. A backslash and escapes[i] stand for meanings[i].
func (r *envReader) quoted(escapes, meanings string) (value string, closed bool) {
	var out strings.Builder
	text := r.rest
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == text[0]:
			r.rest = text[i+1:]
			return out.String(), true
		case c == '\\' && i+1 < len(text) && strings.IndexByte(escapes, text[i+1]) >= 0:
			i++
			out.WriteByte(meanings[strings.IndexByte(escapes, text[i])])
		case c == '\r': // Python reads every kind of line break as LF
			i = source.NextLine(text, i) - 1
			out.WriteByte('\n')
		default:
			out.WriteByte(c)
		}
	}
	return "", false
}
