package rules

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/lint"
)

// nameUse says how the templates use a name, which tells a forgotten argument from a literal dollar sign.
type nameUse struct {
	inCode, bareInProse, bracedInProse bool
	// assigned says that a script in the text gives the name a value.
	assigned bool
	// mayBeNotation says that somewhere in prose it reads as a formula or as code that lacks its backticks.
	mayBeNotation bool
}

// assignment matches a variable that a script gives a value: `for f in`, `read line`, `pod=$(…)` or `$total = `.
var assignment = lazy.Pattern(`(?m)\bfor (\w+) in [^\n]*; *do\b|\bread -r (\w+)` +
	`|(?:^[ \t]*|\x60|; |export |local )(\w+)=[$"'\x60(]` + // \x60 is a backtick
	`|^[ \t]*\$(\w+) = `)

// declare offers to declare a required argument. The fix has no edits where that cannot be done.
func (c *placeholderCheck) declare(name string) []lint.Fix {
	var edits []source.Edit
	if c.canDeclare && len(name) <= format.ArgumentName.MaxLength {
		edits = appendArgument(c.Pass, name)
	}
	return unsafeFix("Declare the argument "+message.Quote(name), edits)
}

// canDeclare reports whether a fix can add an argument to the file.
func canDeclare(p *lint.Pass) bool {
	// Every fix repeats the list's indentation, so with a huge one the report would be quadratic in size.
	const longestEdit = 160
	sample := appendArgument(p, "a")
	return isSettled(p.Top, format.Arguments) && sample != nil && len(sample[0].Text) <= longestEdit
}

// appendArgument returns the edits that add a required argument after the others.
func appendArgument(p *lint.Pass, name string) []source.Edit {
	fields := []yamledit.Field{nameField(name), {Key: "required", Value: "true"}}
	return p.Edit().AppendMapping(p.Top.Node, format.Arguments.Name, fields)
}

// nameUses returns how the templates use each placeholder's name.
func nameUses(p *lint.Pass) map[string]nameUse {
	uses := map[string]nameUse{}
	for v := range p.Templates() {
		for _, match := range assignment().FindAllStringSubmatch(v.Text, -1) {
			uses[strings.Join(match[1:], "")] = nameUse{assigned: true}
		}
	}
	for _, placeholder := range p.Placeholders() {
		use := uses[placeholder.Name]
		switch {
		case placeholder.In.InCode(placeholder.Start):
			use.inCode = true
		case placeholder.Braced:
			use.bracedInProse = true
		default:
			use.bareInProse = true
			use.mayBeNotation = use.mayBeNotation || mayBeNotation(placeholder) || mayBeCode(placeholder)
		}
		uses[placeholder.Name] = use
	}
	return uses
}

// isQuotedKey recognises a key of JSON, such as "$ref": or "$set":.
func isQuotedKey(placeholder loader.Placeholder) bool {
	text := placeholder.In.Text
	return !placeholder.Braced && endsWith(text[:placeholder.Start], `"`) && startsWith(text[placeholder.End:], `":`)
}

// mayBeNotation recognises a $name in prose that may be mathematics ($n, $a + b$), a currency
// (US$cost), a keyword of JSON Schema, PHP's $this, or PowerShell's $null and $env:TEMP.
func mayBeNotation(placeholder loader.Placeholder) bool {
	const reach = 80
	text := placeholder.In.Text
	before, _ := utf8.DecodeLastRuneInString(text[:placeholder.Start])
	formula, after, found := strings.Cut(text[placeholder.End:min(placeholder.End+reach, len(text))], "$")
	// The next dollar sign closes a formula if it touches the text before it, and starts nothing itself.
	startsOther := python.NameLength(after) > 0 || startsWithAny(after, "{$0123456789")
	isClosed := found && !strings.Contains(formula, "\n") && !endsWith(formula, " ") && !startsOther
	name := placeholder.Name
	isKeyword := isOneOf(name, "ref", "defs", "schema", "id", "this", "true", "false", "null")
	isDrive := name == "env" && startsWith(formula, ":") && python.NameLength(formula[1:]) > 0
	isFormula := len(name) == 1 || isClosed
	return isFormula || unicode.IsLetter(before) || isKeyword || isDrive
}

// mayBeCode recognises code that lacks its backticks: $emit('x'), $row[0], $this->id, v-bind="$attrs",
// {{ $labels.job }}, a shell's \$name, or a command that is set off by indentation alone.
func mayBeCode(placeholder loader.Placeholder) bool {
	const reach = 200
	text := placeholder.In.Text
	before := text[max(placeholder.Start-reach, 0):placeholder.Start]
	after := text[placeholder.End:]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(line))
	isCommand := startsWith(line, "$ ") || startsWith(line, "    ") && unicode.IsLower(first)
	isCall := startsWith(after, "(") && !startsWith(after, "(s)")
	isOperand := startsWith(after, "[", "->", ": {") || endsWith(line, `="`, "{{ ", "{{")
	isInQuotedCall := endsWith(line, "(") && startsWith(after, `)"`)
	isEscaped := endsWith(line, `\`)
	isShell := isCommand || isEscaped
	return isShell || isCall || isOperand || isInQuotedCall
}
