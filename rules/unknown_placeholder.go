package rules

import (
	"sort"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

var unknownPlaceholder = &lint.Rule{
	ID: "unknown-placeholder", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A `$name` or `${name}` with no such argument",
		Why: "`description` and `definition_of_done` are Python templates, and a placeholder with " +
			"no value raises an error when a plan starts. `${CAPITALS}` is read as an environment variable, " +
			"unless an argument differs from it only in case. `$CAPITALS` is not: the environment needs the braces.",
		Bad:  "definition_of_done: The report is in $HOME/reports.",
		Good: "definition_of_done: The report is in $$HOME/reports.",
		Fix: "Unsafe: corrects a misspelt name, puts braces around an argument that has a suffix, " +
			"doubles the `$` in Markdown code, and otherwise declares the argument. " +
			"Where two of these are likely, the editor offers them and no batch run applies one.",
	},
	Check: func(p *lint.Pass) {
		var c *placeholderCheck
		for _, placeholder := range p.Placeholders() {
			if p.Argument(placeholder.Name) != nil || placeholder.Braced && p.IsVariable(placeholder.Name) {
				continue
			}
			if c == nil {
				c = newPlaceholderCheck(p)
			}
			if !c.broken[placeholder.Name] {
				c.report(placeholder)
			}
		}
		for v, reference := range p.SecretsWithPlaceholders() {
			reportDollarInSecret(p, v, p.YAML.Locate(v.Node, reference.Span.Start, reference.Span.End), reference.Name)
		}
	},
}

// reportDollarInSecret reports a placeholder without naming it, since it is a part of a secret.
// variable is the environment variable that holds the secret, or "".
func reportDollarInSecret(p *lint.Pass, v *loader.Value, span source.Span, variable string) {
	holder := "This credential"
	if variable != "" {
		holder = "The value of " + message.Brief(variable)
	}
	p.Report(lint.Problem{
		Span: span, Subject: variable, Help: "Keep it out of the text",
		Cause: holder + " has a dollar sign that starts a placeholder, so rendering " + nameOf(v) + " fails",
	})
}

// placeholderCheck holds what the findings of one file share. It is made at the first unknown placeholder.
type placeholderCheck struct {
	*lint.Pass
	arguments   *speller
	broken      map[string]bool
	uses        map[string]nameUse
	canDeclare  bool
	credentials map[*loader.Value][]secret.Credential
}

func newPlaceholderCheck(p *lint.Pass) *placeholderCheck {
	return &placeholderCheck{
		Pass:        p,
		arguments:   argumentSpeller(p),
		broken:      brokenNames(p),
		uses:        nameUses(p),
		canDeclare:  canDeclare(p),
		credentials: map[*loader.Value][]secret.Credential{},
	}
}

func (c *placeholderCheck) report(placeholder loader.Placeholder) {
	name, v := placeholder.Name, placeholder.In
	if credential, found := c.credentialAt(v, placeholder.Start); found {
		reportDollarInSecret(c.Pass, v, c.Locate(v, credential.Start, credential.End), "")
		return
	}
	d := lint.Problem{
		Span: c.Locate(v, placeholder.Start, placeholder.End), Subject: name,
		Cause: "No argument is called " + message.Quote(name) + ", so rendering " + nameOf(v) + " fails",
	}
	d.Help, d.Fixes = c.remedy(placeholder)
	if _, isWritten := v.Written(placeholder.Start, placeholder.End); !isWritten {
		d.Help = "It comes from a variable's value: declare the argument, or write $$ there"
		d.Fixes = nil
	}
	c.Report(d)
}

// credentialAt returns the credential in v that holds offset, if there is one.
func (c *placeholderCheck) credentialAt(v *loader.Value, offset int) (source.Span, bool) {
	found, searched := c.credentials[v]
	if !searched {
		found = secret.Find(v.Text)
		c.credentials[v] = found
	}
	i := sort.Search(len(found), func(i int) bool { return found[i].Span.End > offset })
	if i == len(found) || found[i].Span.Start > offset {
		return source.Span{}, false
	}
	return found[i].Span, true
}
