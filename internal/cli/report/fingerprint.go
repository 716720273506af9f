package report

import (
	"cmp"
	"encoding/hex"
	"hash/fnv"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// fingerprinter identifies the findings of one file by their rule, their subject and the
// text of their line, so that a service knows them again after the line has moved.
type fingerprinter struct {
	path   string
	index  *source.Index
	masked string
	// redacted has the lines on which a credential is reported, as an excerpt shows them. An excerpt also
	// hides many harmless values, so to use it for every line would change stored fingerprints.
	redacted map[int]string
	line     int // the last line that was hashed; findings come in order, so each is hashed once
	lineHash string
	seen     repeats
}

func newFingerprinter(path string, result *lint.Result) *fingerprinter {
	f := &fingerprinter{
		path: path, index: result.Index(), masked: secret.Mask(result.Text),
		redacted: map[int]string{}, seen: repeats{},
	}
	for _, d := range result.Diagnostics {
		if d.Rule.ID == "exposed-secret" {
			line := f.index.Position(d.Span.Start).Line
			f.redacted[line] = f.index.Line(line).In(result.Masked())
		}
	}
	return f
}

// next returns the fingerprint of the file's next finding.
func (f *fingerprinter) next(d *lint.Diagnostic) string {
	var lineHash string
	// A finding with no span is about the whole file, whatever its first line is.
	if d.Span != (source.Span{}) {
		if line := f.index.Position(d.Span.Start).Line; line != f.line {
			f.line = line
			text := cmp.Or(f.redacted[line], f.index.Line(line).In(f.masked))
			f.lineHash = digest(strings.TrimSpace(text))
		}
		lineHash = f.lineHash
	}
	// The subject ends at its first apostrophe, since it does in the fingerprints that services have stored.
	subject, _, _ := strings.Cut(d.Subject, "'")
	return f.seen.fingerprint(f.path, d.Rule.ID, subject, lineHash)
}

// repeats counts how often each text was met, for the formats that drop an entry that is like another.
type repeats map[string]int

// fingerprint returns a hash of the parts, followed by how many times they have been met.
func (r repeats) fingerprint(parts ...string) string {
	hash := digest(parts...)
	r[hash]++
	return hash + ":" + strconv.Itoa(r[hash])
}

// distinct returns name, with a number if it was met before.
func (r repeats) distinct(name string) string {
	r[name]++
	if r[name] > 1 {
		return name + " (" + strconv.Itoa(r[name]) + ")"
	}
	return name
}

// digest hashes the parts. It uses FNV, since linking the crypto packages would add work to every start.
func digest(parts ...string) string {
	hash := fnv.New128a()
	_, _ = hash.Write([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(hash.Sum(nil))
}
