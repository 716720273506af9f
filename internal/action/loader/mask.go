package loader

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// MaskSource returns the text of a file with its credentials and passwords redacted, for excerpts
// and diffs. Every offset and line stays where it was.
func MaskSource(text string) string {
	file := File{YAML: yamltree.Parse(text)}
	return file.MaskedSource()
}

// MaskVersions is MaskSource for a text before and after its fixes, which may leave a password recognisable
// in only one of them. Offsets do not stay where they were.
func MaskVersions(before, after string) (string, string) {
	old := File{YAML: yamltree.Parse(before)}
	new := File{YAML: yamltree.Parse(after)}
	mask := secret.NewMasker(append(old.secretsBeyond(&new), new.secretsBeyond(&old)...))
	return mask(old.MaskedSource()), mask(new.MaskedSource())
}

// secretsBeyond returns the secrets of a file that another does not have.
func (f *File) secretsBeyond(other *File) []string {
	isKnown := map[string]bool{}
	for _, value := range other.secretValues() {
		isKnown[value] = true
	}
	return slices.DeleteFunc(f.secretValues(), func(value string) bool { return isKnown[value] })
}

// HoldsSecret reports whether a piece of a file has something that must not be printed.
func HoldsSecret(text string) bool {
	// Only parsing ties a name to a default on another line, or undoes an escape.
	needsParsing := secret.MayHaveName(text) || strings.Contains(text, `\`)
	if needsParsing && strings.Contains(text, "\n") {
		return MaskSource(text) != text
	}
	return secret.Find(text) != nil
}

// MaskedSource is [MaskSource] for the file's own text, which it need not parse again.
func (f *File) MaskedSource() string {
	doc := f.YAML
	found := append(secret.Find(doc.Source), secret.FindSettings(doc.Source)...)
	for _, password := range slices.Concat(f.allPasswords().found, commentedPasswords(doc.Source)) {
		found = append(found, secret.Credential{Span: password.span})
	}
	hasEscape := strings.Contains(doc.Source, `\`) || strings.Contains(doc.Source, "''")
	if doc.Root == nil || !hasEscape {
		return secret.MaskSpans(doc.Source, found)
	}
	// An escape can hide a credential from a search of the source.
	for node := range doc.Root.All() {
		isQuoted := node.Style == yamltree.DoubleQuoted || node.Style == yamltree.SingleQuoted
		if isQuoted && node.Alias == nil {
			for _, inText := range secret.Find(node.Text) {
				found = append(found, secret.Credential{Span: doc.Locate(node, inText.Span.Start, inText.Span.End)})
			}
		}
	}
	return secret.MaskSpans(doc.Source, found)
}

// Mask returns text with credentials, passwords and the values of secret variables redacted.
// It finds only whole values, so it is a safeguard for text that may repeat one, such as a message.
func (f *File) Mask(text string) string {
	if f.masker == nil {
		f.masker = secret.NewMasker(f.secretValues())
	}
	return f.masker(text)
}

// secretValues returns the texts that Mask redacts.
func (f *File) secretValues() (values []string) {
	for name, value := range f.options.Env {
		if secret.IsVariable(name) {
			values = append(values, spellingsOf(strings.TrimSpace(value))...)
		}
	}
	const shortestUncertain = 8
	for _, password := range f.allPasswords().found {
		if len(password.Text) >= shortestUncertain || secret.IsCredential(password.Name, password.Text) {
			values = append(values, spellingsOf(password.Text)...)
		} else { // it may be an ordinary word, which a message needs wherever it is not given as a value
			values = append(values, message.Quote(password.Text), "number "+password.Text)
		}
	}
	return values
}

// spellingsOf returns the forms that a value may have in a message: whole, cut short, and escaped as in Python or Go.
func spellingsOf(value string) []string {
	inside := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	return []string{value, message.Brief(value), inside(python.Repr(value)), inside(strconv.Quote(value))}
}
