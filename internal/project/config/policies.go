package config

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/policy"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

// PolicyDefinition is a policy in the form in which two versions of it are compared.
type PolicyDefinition struct {
	// When, Require and Message are canonical JSON, so that reformatting is no change. One that is absent is "".
	When, Require, Message string
	// Files is nil if the policy applies to every file.
	Files Globs
	// In and Span say where the policy's name is written.
	In   *source.File
	Span source.Span
}

// PolicyDefinitions returns the policies of the config and its bases, by name.
func (c *Config) PolicyDefinitions() map[string]PolicyDefinition { return c.orDefault().definitions }

// canonical returns the value of a policy's key as JSON, with the keys of each mapping in order.
func canonical(definition *yamltree.Node, key string) string {
	pair, found := definition.Entry(key)
	if !found {
		return ""
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	data := inputschema.ToData(pair.Value, func(node *yamltree.Node) string { return node.Text })
	_ = encoder.Encode(data) // ToData returns only what JSON can hold.
	return strings.TrimSpace(out.String())
}

// policies makes a rule of each policy. One with the name of a base's takes its place.
func (p *parser) policies(node *yamltree.Node) {
	c := p.config
	for _, pair := range p.entries(node, "'policies'") {
		id := pair.Key.Text
		if !p.isFreeName(pair.Key) {
			continue
		}
		compiled, problems := policy.Parse(pair, "files")
		p.part.Problems = append(p.part.Problems, problems...)
		delete(c.scopes, id)
		if files, found := pair.Value.Entry("files"); found {
			c.scopes[id] = p.fileGlobs(files)
		}
		c.definitions[id] = PolicyDefinition{
			When:    canonical(pair.Value, "when"),
			Require: canonical(pair.Value, "require"),
			Message: canonical(pair.Value, "message"),
			Files:   c.scopes[id],
			In:      p.part.File,
			Span:    pair.Key.Span,
		}
		if compiled == nil {
			c.scopes[id] = nil // it applies to no file, but levels and ignore comments may still name it
		}
		c.settings.Own = slices.DeleteFunc(c.settings.Own, func(rule *lint.Rule) bool { return rule.ID == id })
		c.settings.Own = append(c.settings.Own, ruleOf(id, compiled))
	}
}

func (p *parser) isFreeName(name *yamltree.Node) bool {
	switch {
	case slices.Contains(p.ruleIDs, name.Text):
		p.refuse(name.Span, "A built-in rule is called "+message.Quote(name.Text), "Give the policy another name")
	case !format.IsNamePart(name.Text):
		p.refuse(name.Span, "No policy can be called "+message.Quote(name.Text), "Use lower-case letters, digits, '-' and '_'")
	default:
		return true
	}
	return false
}

func ruleOf(id string, compiled *policy.Policy) *lint.Rule {
	rule := &lint.Rule{ID: id, Severity: lint.Warning, Doc: lint.Doc{Summary: "A policy of this project", Why: "It has a mistake, and so is off.", Plain: true}}
	if compiled == nil {
		return rule
	}
	printable := func(text string) string { return message.Escape(secret.Mask(text)) }
	rule.Doc.Summary, rule.Doc.Why = printable(cmp.Or(compiled.Message, rule.Doc.Summary)), printable(compiled.Description())
	rule.Check = func(pass *lint.Pass) {
		for _, problem := range compiled.Check(pass.File) {
			pass.Report(problem)
		}
	}
	return rule
}
