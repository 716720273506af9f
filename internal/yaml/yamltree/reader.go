package yamltree

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"slices"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/cleveragents/actionlint/internal/source"
)

// rereadBudget bounds the bytes that are parsed again for forms that only PyYAML reads.
const rereadBudget = 8 << 20

// reader gets a file through yaml.v3. Where that refuses a form which PyYAML takes,
// the reader patches its own copy and tries again. A patch changes what a scalar
// says, never its position, so the builder decodes such scalars from the file.
type reader struct {
	original string
	text     string // original with same-length patches, and a space at each of inserted
	inserted []int  // offsets in original, sorted
	spent    int    // of the rereadBudget
	probed   bool   // whether gluedColons has made its one probe
}

// parsed is the first document of a file.
type parsed struct {
	root    *yaml.Node
	hasMore bool // a second document follows
}

func newReader(text string) *reader {
	r := &reader{original: text, text: text}
	// Past the start PyYAML reads U+FEFF as text, and yaml.v3 may skip the wrong character for it.
	if body := strings.TrimPrefix(text, source.BOM); strings.Contains(body, source.BOM) {
		r.text = text[:len(text)-len(body)] + strings.ReplaceAll(body, source.BOM, "\uE000")
	}
	return r
}

func (r *reader) patched() bool { return r.text != r.original }

// read parses the text, and patches it for as long as that helps.
func (r *reader) read() (parsed, *parserError) {
	const leastCost = 256 // of setting up a parser, so that even a tiny file is read only so often
	for ; r.spent <= rereadBudget; r.spent += leastCost {
		result, failed := r.readOnce()
		if failed == nil {
			r.spent += len(r.text) + leastCost // counts if the caller patches and reads again
			return result, nil
		}
		r.spent += failed.at
		if !r.patch(failed) {
			failed = r.earliest(failed)
			failed.at = r.originalOffset(failed.at)
			failed.contextAt = r.originalOffset(failed.contextAt)
			return parsed{}, failed
		}
	}
	return parsed{}, &parserError{problem: tooManyPatches}
}

// earliest looks for an error above the one found. yaml.v3 scans a few tokens ahead
// of its parser, and so may fail at a consequence of the real mistake.
func (r *reader) earliest(found *parserError) *parserError {
	above := reader{text: r.text[:source.LineStart(r.text, found.cause())]}
	_, failed := above.readOnce()
	if failed != nil && failed.at < len(strings.TrimSpace(above.text)) && failed.problem != missingColon {
		return failed
	}
	return found
}

func (r *reader) readOnce() (parsed, *parserError) {
	decoder := yaml.NewDecoder(yielding{strings.NewReader(r.text)})
	var first, second yaml.Node
	if err := decode(decoder, &first); errors.Is(err, io.EOF) {
		return parsed{}, nil
	} else if err != nil {
		return parsed{}, r.errorOf(decoder, err)
	}
	err := decode(decoder, &second)
	if err != nil && !errors.Is(err, io.EOF) {
		return parsed{}, r.errorOf(decoder, err)
	}
	return parsed{first.Content[0], err == nil}, nil
}

// yielding keeps deep nesting from overflowing a browser's stack, which is small. yaml.v3 recurses
// up to 10,000 levels as it reads, and in WebAssembly a goroutine that yields empties that stack.
type yielding struct{ io.Reader }

func (y yielding) Read(buffer []byte) (int, error) {
	if runtime.GOARCH == "wasm" {
		runtime.Gosched()
	}
	return y.Reader.Read(buffer)
}

// decode turns yaml.v3's own panics into errors.
func decode(decoder *yaml.Decoder, node *yaml.Node) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	return decoder.Decode(node)
}

// errorOf reads the parser's private state, since its error has no column and often the wrong line.
func (r *reader) errorOf(decoder *yaml.Decoder, err error) *parserError {
	outer := reflect.ValueOf(decoder).Elem().FieldByName("parser").Elem()
	state := outer.FieldByName("parser")
	offset := func(mark reflect.Value) int {
		return offsetOf(r.text, int(mark.FieldByName("line").Int()), int(mark.FieldByName("column").Int()))
	}
	if strings.Contains(err.Error(), "unknown anchor") {
		return &parserError{problem: unknownAnchor, at: offset(outer.FieldByName("event").FieldByName("start_mark"))}
	}
	return &parserError{
		problem:   state.FieldByName("problem").String(),
		context:   state.FieldByName("context").String(),
		at:        offset(state.FieldByName("problem_mark")),
		contextAt: offset(state.FieldByName("context_mark")),
		depth:     int(state.FieldByName("flow_level").Int()) + state.FieldByName("indents").Len(),
	}
}

// offsetOf finds a place as yaml.v3 counts: from 0, in runes, with YAML 1.1's line breaks.
func offsetOf(text string, line, column int) int {
	at := source.TextStart(text)
	for ; line > 0 && at < len(text); line-- {
		at = lineEnd(text, at)
		at += breakLength(text, at)
	}
	for ; column > 0 && at < len(text); column-- {
		_, size := utf8.DecodeRuneInString(text[at:])
		at += size
	}
	return at
}

// patch reports whether the error is at a form that PyYAML takes, and hides that form.
func (r *reader) patch(f *parserError) bool {
	before := r.text
	switch f.problem {
	case "found unknown escape character", "found invalid Unicode character escape code":
		r.text = hideEscapes(r.text)
	case "found incompatible YAML document", "found extremely long version number", "found unknown directive name":
		r.text = hideDirective(r.text, source.LineStart(r.text, f.at))
	case "found a tab character where an indentation space is expected":
		if isFirstBlockLine(r.text, f.contextAt, f.at) {
			r.text = r.text[:f.at] + "x" + r.text[f.at+1:]
		}
	case "did not find expected ',' or '}'", "did not find expected ',' or ']'":
		if f.at > 0 && (strings.HasPrefix(r.text[f.at-1:], ":[") || strings.HasPrefix(r.text[f.at-1:], ":{")) {
			r.insert(" ", r.gluedColons(f.at))
		}
	}
	return r.text != before
}

// gluedColons returns where to insert spaces, after the parser has failed at the bracket of {a:[1]}.
// PyYAML ends a key at that colon, and yaml.v3 needs a space after it.
//
// Parsing again for each such colon would take quadratic time, but only a parser knows which ones are
// inside brackets. So one probe puts a comma after all of them. Inside brackets that leaves a
// scalar which ends in a colon, as in {a:, [1]}, and the builder notes those. Elsewhere it is text.
func (r *reader) gluedColons(failedAt int) []int {
	offsets := []int{r.originalOffset(failedAt)}
	if r.probed {
		return offsets
	}
	r.probed = true
	var candidates []int
	for at := failedAt; at < len(r.text); at++ {
		if r.text[at-1] == ':' && (r.text[at] == '[' || r.text[at] == '{') {
			candidates = append(candidates, at)
		}
	}
	probe := reader{text: hideEscapes(r.text)}
	probe.insert(",", candidates)
	result, failed := probe.readOnce()
	if failed != nil { // the lines above a syntax error may still parse
		probe.text = probe.text[:source.LineStart(probe.text, failed.cause())]
		result, _ = probe.readOnce()
	}
	if result.root == nil {
		return offsets
	}
	b := builder{cursor: cursor{text: probe.text}}
	b.document(result)
	for _, at := range b.gluedColons {
		if at := probe.originalOffset(at); at > failedAt {
			offsets = append(offsets, r.originalOffset(at))
		}
	}
	return offsets
}

// insert puts one character at each of some offsets of the original text.
func (r *reader) insert(character string, offsets []int) {
	edits := make([]source.Edit, len(offsets))
	for i, offset := range offsets {
		edits[i] = source.Insert(offset+sort.SearchInts(r.inserted, offset), character)
	}
	r.text = source.Apply(r.text, edits)
	r.inserted = append(r.inserted, offsets...)
	slices.Sort(r.inserted)
}

// originalOffset converts an offset in the patched text to one in the original.
func (r *reader) originalOffset(offset int) int {
	return offset - sort.Search(len(r.inserted), func(i int) bool { return r.inserted[i]+i >= offset })
}

// hideEscapes turns \/ and escaped surrogates into escapes that yaml.v3 knows.
// Outside double quotes the change does no harm to the structure.
func hideEscapes(text string) string {
	patched := []byte(text)
	for i := 0; i+1 < len(text); i++ {
		if text[i] != '\\' {
			continue
		}
		i++
		if text[i] == '/' {
			patched[i] = '0'
		} else if r, length := hexEscape(text[i-1:]); utf16.IsSurrogate(r) {
			end := i - 1 + length
			patched[end-len("D800")] = '0'
		}
	}
	return string(patched)
}

// hideDirective makes any %YAML 1.x a %YAML 1.1, and an unknown directive a comment.
func hideDirective(text string, at int) string {
	line := text[at:lineEnd(text, at)]
	words := strings.Fields(line)
	switch {
	case !strings.HasPrefix(line, "%"):
		return text
	case words[0] != "%YAML":
		if !nextIsDocumentStart(text, at) || strings.HasPrefix(line[len(words[0]):], "\t") {
			return text
		}
		return text[:at] + "#" + text[at+1:]
	case len(words) > 1 && isVersion1(words[1]):
		version := at + strings.Index(line, words[1])
		return text[:version] + "1.1" + strings.Repeat(" ", len(words[1])-3) + text[version+len(words[1]):]
	}
	return text
}

func isVersion1(version string) bool {
	minor, ok := strings.CutPrefix(version, "1.")
	return ok && isDigits(minor)
}

// nextIsDocumentStart reports whether only directives and comments stand between at and a "---".
func nextIsDocumentStart(text string, at int) bool {
	for at < len(text) {
		end := lineEnd(text, at)
		if line := strings.TrimLeft(text[at:end], " "); line != "" && line[0] != '#' && text[at] != '%' {
			return isMarker(text, at, "---")
		}
		at = end + breakLength(text, end)
	}
	return false
}

// isFirstBlockLine reports whether the tab is the first content of the block scalar at
// header, and indented further than what introduces the scalar.
func isFirstBlockLine(text string, header, tab int) bool {
	headerEnd := lineEnd(text, header)
	if headerEnd > tab || strings.Trim(text[headerEnd:tab], " \r\n\u0085\u2028\u2029") != "" {
		return false
	}
	// The parser checks the rest: if the tab is indented too little, so is its substitute.
	return tab > source.LineStart(text, tab)
}
