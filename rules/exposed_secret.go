package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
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
		Why: "The loader puts the variable's value into the text, which is stored with the action and sent to a " +
			"model. The rule knows variables that end in `_KEY`, `TOKEN`, `SECRET`, `PASSWORD` and the like, " +
			"private keys, a password in a URL, a Slack webhook's URL, the default of an argument or of a " +
			"property in `inputs_schema` that is named like a secret, and the tokens of OpenAI, Anthropic, GitHub, " +
			"GitLab, AWS, Google, Slack, Stripe, Hugging Face and npm, percent-encoded too. Vendors' example keys " +
			"and stand-ins such as `user:password` are fine. Reports redact credentials.",
		Bad:  "definition_of_done: A call with ${OPENAI_API_KEY} succeeds.",
		Good: "definition_of_done: A call with the key in OPENAI_API_KEY succeeds.",
	},
	Check: func(p *lint.Pass) {
		for node := range storedTexts(p) {
			checkSecretVariables(p, node)
			for _, credential := range secret.FindByForm(node.Text) {
				reportCredential(p, p.YAML.Locate(node, credential.Span.Start, credential.Span.End), credential.Kind)
			}
		}
		for _, argument := range p.Arguments {
			checkArgumentPassword(p, argument)
		}
		checkSchemaPasswords(p)
	},
}

func checkSecretVariables(p *lint.Pass, node *yamltree.Node) {
	for reference := range loader.References(node.Text) {
		if isSecretVariable(p, node, reference.Name) {
			p.Report(lint.Problem{
				Span:  p.YAML.Locate(node, reference.Span.Start, reference.Span.End),
				Cause: "The value of " + message.Brief(reference.Name) + wouldBeStored,
				Help:  "Name the variable without ${}, and let the tool that needs it read it",
			})
		}
	}
}

func checkArgumentPassword(p *lint.Pass, argument *loader.Object) {
	name := argument.Field(format.ArgumentName)
	if v := argument.Loaded(format.Default); name != nil && v != nil && isPassword(name.Text, v.Node) {
		reportCredential(p, v.Span(), "a credential, going by the argument's name")
	}
}

func checkSchemaPasswords(p *lint.Pass) {
	for _, password := range p.SchemaPasswords() {
		if password.IsDefault && isPassword(password.Name, password.Node) {
			reportCredential(p, password.Node.Span, "a credential, going by the property's name")
		}
	}
}

// isPassword reports whether a value is a credential by its name, and is not reported for its form already.
func isPassword(name string, value *yamltree.Node) bool {
	isLiteral := value.Kind == yamltree.String || value.Kind == yamltree.Int
	return isLiteral && secret.IsExposed(name, strings.TrimSpace(value.Text)) && secret.FindByForm(value.Text) == nil
}

const wouldBeStored = " would be stored with the action and sent to a model"

func reportCredential(p *lint.Pass, span source.Span, kind string) {
	p.Report(lint.Problem{
		Span: span, Cause: "This looks like " + kind + ", and" + wouldBeStored,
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
