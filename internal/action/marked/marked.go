// Package marked reads the marked cases under testdata/cases, for tests.
// The head of errors.txt describes their format.
package marked

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/source"
)

// Case is one file with what the linter must say about it.
type Case struct {
	Title string
	// Text is the file's bytes, in the encoding that the title asks for.
	Text  string
	Marks []Mark
	// Says holds words that some message must contain.
	Says []string
	// Fixed is the file after --fix, and FixedUnsafely after --fix --unsafe-fixes.
	// Each is empty if the case does not say.
	Fixed, FixedUnsafely string
}

// Mark is one expected finding. Its columns are 0 if only the line is marked.
type Mark struct {
	Rule                    string
	Line, Column, EndColumn int
}

// required are the keys that a case may leave out, with their values.
var required = [][2]string{
	{"name", "local/sample"},
	{"description", "A sample action"},
	{"strategy_actor", "local/strategist"},
	{"execution_actor", "local/executor"},
	{"definition_of_done", "The work is done."},
}

var (
	markForm   = regexp.MustCompile(`«([a-z-]+)(?:\|([^»]*))?»`)
	repeatForm = regexp.MustCompile(`⟦(.)\*(\d+)⟧`)
	runeForm   = regexp.MustCompile(`⟦U\+([0-9A-F]+)⟧`)
	saysForm   = regexp.MustCompile(`(?m)^--- says (.*)\n`)
	keyForm    = regexp.MustCompile(`(?m)^["']?(\w+)["']?:`)
	titleForm  = regexp.MustCompile(`(?m)^=== `)
)

// Root returns the root of the repository.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// All returns the cases of every file in testdata/cases.
func All(t testing.TB) (cases []Case) {
	t.Helper()
	for _, text := range read(t, "testdata/cases/*.txt") {
		for _, block := range titleForm.Split(text, -1)[1:] {
			cases = append(cases, parse(block))
		}
	}
	return cases
}

// Examples returns the text of each file in examples/actions.
func Examples(t testing.TB) []string {
	t.Helper()
	return read(t, "examples/actions/*.yaml")
}

func read(t testing.TB, glob string) (texts []string) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(Root(), glob))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no file matches %s: %v", glob, err)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(data))
	}
	return texts
}

// Rest returns the lines of the required keys that text leaves out.
func Rest(text string) string {
	given := map[*format.Key]bool{}
	for _, match := range keyForm.FindAllStringSubmatch(text, -1) {
		given[format.ActionKeys.Lookup(match[1])] = true
	}
	var rest strings.Builder
	for _, pair := range required {
		if !given[format.ActionKeys.Lookup(pair[0])] {
			rest.WriteString(pair[0] + ": " + pair[1] + "\n")
		}
	}
	return rest.String()
}

func parse(block string) Case {
	title, body, _ := strings.Cut(block, "\n")
	c := Case{Title: title}
	body = expand(body)
	for _, match := range saysForm.FindAllStringSubmatch(body, -1) {
		c.Says = append(c.Says, match[1])
	}
	body, unsafely, hasUnsafely := strings.Cut(saysForm.ReplaceAllString(body, ""), "--- fixed unsafely\n")
	body, fixed, hasFixed := strings.Cut(body, "--- fixed\n")
	lines := strings.Split(body, "\n")
	for i := range lines {
		lines[i] = c.takeMarks(lines[i], i+1)
	}
	text := strings.Join(lines, "\n")
	var rest string
	if !strings.Contains(title, "[whole]") {
		rest = Rest(text)
	}
	c.Text = encode(title, text, rest)
	if hasFixed {
		c.Fixed = encode(title, fixed, rest)
	}
	if hasUnsafely {
		c.FixedUnsafely = encode(title, unsafely, rest)
	}
	if strings.TrimSpace(unsafely) == "unchanged" {
		c.FixedUnsafely = c.Text
	}
	return c
}

// expand writes out the shorthands for repeated and invisible characters.
func expand(body string) string {
	body = repeatForm.ReplaceAllStringFunc(body, func(found string) string {
		match := repeatForm.FindStringSubmatch(found)
		count, _ := strconv.Atoi(match[2])
		return strings.Repeat(match[1], count)
	})
	body = runeForm.ReplaceAllStringFunc(body, func(found string) string {
		code, _ := strconv.ParseInt(runeForm.FindStringSubmatch(found)[1], 16, 32)
		return string(rune(code))
	})
	return strings.NewReplacer("␉", "\t", "␣", " ").Replace(body)
}

// takeMarks adds the marks on a line to the case, and returns the line without them.
func (c *Case) takeMarks(line string, number int) string {
	for at := markForm.FindStringIndex(line); at != nil; at = markForm.FindStringIndex(line) {
		match := markForm.FindStringSubmatch(line)
		mark := Mark{Rule: match[1], Line: number}
		if match[2] != "" {
			mark.Column = utf8.RuneCountInString(line[:at[0]]) + 1
			mark.EndColumn = mark.Column + utf8.RuneCountInString(match[2])
		}
		c.Marks = append(c.Marks, mark)
		line = line[:at[0]] + match[2] + line[at[1]:]
	}
	return line
}

// encode returns the bytes of the whole file, with the line breaks and the encoding that the title asks for.
func encode(title, text, rest string) string {
	text = strings.TrimRight(text, "\n") + "\n" + rest
	if strings.Contains(title, "[crlf]") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	var data []byte
	switch {
	case strings.Contains(title, "[utf-8-sig]"):
		return source.BOM + text
	case strings.Contains(title, "[utf-16]"):
		for _, unit := range utf16.Encode([]rune(source.BOM + text)) {
			data = append(data, byte(unit), byte(unit>>8))
		}
	case strings.Contains(title, "[latin-1]"):
		for _, r := range text {
			data = append(data, byte(r))
		}
	default:
		return text
	}
	return string(data)
}
