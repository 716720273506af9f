package loader

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// MaskSource returns the text of an action file with its credentials and password defaults
// redacted, for excerpts and diffs. Every offset and line stays where it was.
func MaskSource(text string) string {
	return maskSource(text, func() *yamltree.Document { return yamltree.Parse(text) })
}

// MaskedSource is [MaskSource] for the file's own text, which it need not parse again.
func (f *File) MaskedSource() string {
	return maskSource(f.YAML.Source, func() *yamltree.Document { return f.YAML })
}

func maskSource(text string, parse func() *yamltree.Document) string {
	found := secret.Find(text)
	if mayHavePassword(text) || mayHideCredential(text) {
		doc := parse()
		if doc.Root != nil {
			found = append(found, secretsInTree(doc)...)
		}
		if len(doc.Faults) > 0 {
			found = append(found, guessPasswordDefaults(text)...)
		}
	}
	return secret.MaskSpans(text, found)
}

// mayHavePassword is a quick test, before a parse, for a default and a name like a secret's.
func mayHavePassword(text string) bool {
	if !strings.Contains(text, format.Default.Name) {
		return false
	}
	for _, after := range strings.Split(text, format.ArgumentName.Name)[1:] {
		value := strings.TrimLeft(after, "\"': \t")
		if len(value) == len(after) {
			continue // a longer word
		}
		// Anything but a word may be an alias, a tag or a line break before the name.
		start := strings.ReplaceAll(value[:min(len(value), format.ArgumentName.MaxLength)], "-", "_")
		if word := start[:NameLength(start)]; word == "" || secret.IsArgument(word) {
			return true
		}
	}
	return false
}

// mayHideCredential looks for the escapes that can stand in a credential or split one.
func mayHideCredential(text string) bool {
	return strings.Contains(text, `\`) && slices.ContainsFunc(strings.Split(text, `\`)[1:], func(after string) bool {
		return strings.ContainsAny(after[:min(len(after), 1)], "xuU/\r\n")
	})
}

// secretsInTree returns the credentials that escapes hide from a search of the source, and the password
// defaults. A default that does not load, because its key is repeated or misspelt, is a password too.
func secretsInTree(doc *yamltree.Document) (found []secret.Credential) {
	seen := map[*yamltree.Node]bool{}
	for node := range doc.Root.All() {
		if node.Style == yamltree.DoubleQuoted && node.Alias == nil {
			for _, credential := range secret.Find(node.Text) {
				found = append(found, secret.Credential{Span: doc.Locate(node, credential.Span.Start, credential.Span.End)})
			}
		}
		name, hasName := node.Entry(format.ArgumentName.Name)
		if !hasName || node.Alias != nil {
			continue
		}
		for _, pair := range slices.Concat(node.Pairs, node.Entries()) {
			value := pair.Value.Target()
			if strings.HasPrefix(pair.Key.Text, format.Default.Name) && !seen[value] && isPassword(name.Value.Text, value) {
				seen[value] = true
				found = append(found, secret.Credential{Span: doc.Locate(value, 0, len(value.Text))})
			}
		}
	}
	return found
}

var nameOrDefault = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\bname: +["']?([\w-]+)|\bdefault: +([^\r\n]+)`)
})

// guessPasswordDefaults reads a text that does not parse, and takes each default to belong to the name before it.
func guessPasswordDefaults(text string) (found []secret.Credential) {
	name := ""
	for _, match := range nameOrDefault().FindAllStringSubmatchIndex(text, -1) {
		if match[2] >= 0 {
			name = text[match[2]:match[3]]
		} else if value := (source.Span{Start: match[4], End: match[5]}); secret.IsDefault(name, strings.Trim(value.In(text), `"' `)) {
			found = append(found, secret.Credential{Span: value})
		}
	}
	return found
}
