package rules

import (
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var exposedSecret = &lint.Rule{
	ID: "exposed-secret", Severity: lint.Warning, Traits: lint.NeverBaselined,
	Doc: lint.Doc{
		Summary: "A secret variable or a literal credential in the action's text",
		Why: "The loader puts the variable's value into the text, which is stored with the action and sent to a model. " +
			"The rule knows variables that end in `_KEY`, `TOKEN`, `SECRET`, `PASSWORD` and the like, private keys, " +
			"a password in a URL, the default of an argument that is named like a secret, " +
			"and the tokens of OpenAI, Anthropic, GitHub, GitLab, AWS, Google, Slack, Stripe, Hugging Face and npm, percent-encoded too. " +
			"Vendors' example keys and stand-ins such as `user:password` are fine. Reports redact credentials.",
		Bad:  "definition_of_done: A call with ${OPENAI_API_KEY} succeeds.",
		Good: "definition_of_done: A call with the key in OPENAI_API_KEY succeeds.",
	},
	Check: func(p *lint.Pass) {
		for node := range storedTexts(p) {
			for reference := range loader.References(node.Text) {
				if isSecretVariable(p, node, reference.Name) {
					p.Report(lint.Problem{
						Span:  p.YAML.Locate(node, reference.Span.Start, reference.Span.End),
						Cause: "The value of " + message.Brief(reference.Name) + " would be stored with the action and sent to a model",
						Help:  "Name the variable without ${}, and let the tool that needs it read it",
					})
				}
			}
			for _, credential := range secret.Find(node.Text) {
				reportCredential(p, p.YAML.Locate(node, credential.Span.Start, credential.Span.End), credential.Kind)
			}
		}
		for _, argument := range p.Arguments {
			if v := argument.PasswordDefault(); v != nil && secret.Find(v.Node.Text) == nil {
				reportCredential(p, v.Span(), "a credential, going by the argument's name")
			}
		}
	},
}

func reportCredential(p *lint.Pass, span source.Span, kind string) {
	p.Report(lint.Problem{
		Span: span, Cause: "This looks like " + kind + ", and would be stored with the action and sent to a model",
		Help: "Remove it and revoke it, and let the tool that needs it read it from its environment",
	})
}

// isSecretVariable leaves to the placeholder rules a name that is meant for an argument.
func isSecretVariable(p *lint.Pass, in *yamltree.Node, name string) bool {
	if p.Argument(name) != nil || !secret.IsVariable(name) && !p.IsSecret(name) {
		return false
	}
	if _, isSet := p.Env(name); isSet || loader.IsCapitals(name) {
		return true
	}
	for template := range p.Templates() {
		if template.Node == in {
			return false
		}
	}
	return true
}
