package rules

import (
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
)

var envShadowsArgument = &lint.Rule{
	ID: "env-shadows-argument", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A `${NAME}` whose argument has the name of an environment variable",
		Why: "The loader substitutes the environment first, so the text gets the value of whoever creates the " +
			"action, and the argument is never used. The environment leaves `$NAME` alone.",
		Bad:  "description: Scan ${PATH}\narguments:\n  - name: PATH\n    required: true",
		Good: "description: Scan ${path}\narguments:\n  - name: path\n    required: true",
		Fix:  "Unsafe: drops the braces.",
	},
	Check: func(p *lint.Pass) {
		for v := range p.Templates() {
			for reference := range loader.References(v.Node.Text) {
				if !isShadowed(p, reference.Name) {
					continue
				}
				name := message.Brief(reference.Name)
				at := reference.Span
				d := lint.Problem{
					Span:    p.YAML.Locate(v.Node, at.Start, at.End),
					Cause:   "${" + name + "} gets the environment variable's value before the argument can fill it in",
					Help:    "Write $" + name + " without braces, or rename the argument",
					Related: relatedTo(declarationOf(p, reference.Name), "the argument"),
				}
				// Without the braces, a letter, digit or underscore after them would join the name.
				next := v.Node.Text[at.End:min(at.End+1, len(v.Node.Text))]
				if next == "" || !loader.IsVariableName("_"+next) {
					d.Fixes = unsafeFix("Write $"+name, p.Edit().Splice(v.Node, at.Start, at.End, "$"+reference.Name))
				}
				p.Report(d)
			}
		}
	},
}

// isShadowed reports whether an argument has the name of a usual or a configured variable.
func isShadowed(p *lint.Pass, name string) bool {
	_, isSet := p.Env(name)
	return (isSet || isUsualVariable(name)) && p.Argument(name) != nil
}

// isUsualVariable reports whether many machines have an environment variable with that name.
func isUsualVariable(name string) bool {
	return isOneOf(name,
		"PATH", "HOME", "USER", "USERNAME", "LOGNAME", "SHELL", "PWD", "OLDPWD", "LANG", "LANGUAGE", "LC_ALL",
		"TERM", "TZ", "HOSTNAME", "TMP", "TEMP", "TMPDIR", "EDITOR", "VISUAL", "PAGER", "DISPLAY", "MAIL", "OS",
		"CI", "SHLVL", "USERPROFILE", "APPDATA", "PYTHONPATH", "VIRTUAL_ENV", "GOPATH", "JAVA_HOME", "NODE_ENV",
		"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy",
		"GITHUB_TOKEN", "OPENAI_API_KEY", "ANTHROPIC_API_KEY")
}
