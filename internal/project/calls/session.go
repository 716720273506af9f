package calls

import (
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/source"
)

var (
	// prompt matches `$ `, `% `, `❯ `, `(venv) $ ` and `me@host:~/src$ `.
	prompt = lazy.Pattern(`(?m)^[ \t]*(\([\w.-]+\) )?([\w.-]+@[\w.:~/-]+ ?[$%#]|[$%❯])[ \x{a0}]`)
	// placeholder matches what a document leaves for its reader to fill in: <name>, {{ name }}, [OPTIONS],
	// NAME=VALUE and an ellipsis. It also matches <<, so that the start of a here-document is not taken for one.
	placeholder = lazy.Pattern(`<<|<[\pL\d]([^<>\n]{0,80}[^<>\s])?>|\$?\{\{[^{}\n]*\}\}|` +
		`\[(--?\pL|[A-Z]{2}|options|flags|arg)[^\[\]\n]*\]|\.\.\.|…|\b(?i:(name|key|arg)=val(ue)?)\b`)
	// assigned matches a name with a value, where that may be a stand-in.
	assigned = lazy.Pattern(`\b\w+=["']?[\w/\\|-]+`)
	// standInValue matches a value such as NUMBER, YYYY-MM-DD or INC-XXXX.
	standInValue = lazy.Pattern(`^(NUMBER|NUM|COUNT|NAME|ID|DATE|VALUE)$|\b(?i:yyyy|x{3,}\b|n{3,}\b)`)
	// capitalStandIn matches the end of count=N, service="SERVICE_NAME", ops/ACTION and -profile PROFILE.
	capitalStandIn = lazy.Pattern(`(=["']?(N|[A-Z]+(_[A-Z]+)+)|/(ACTION|NAME)[A-Z_]*|-profile [A-Z_]*(PROFILE|NAME))\b`)
)

func maskPlaceholders(code excerpt) excerpt {
	code = code.masked(placeholder(), func(match string) string {
		switch lower := strings.ToLower(match); {
		case match == "<<":
			return ""
		case match[0] == '<' && (strings.Contains(lower, "project") || strings.Contains(lower, "action")):
			return oneWord
		}
		return someWords
	})
	code.text = capitalStandIn().ReplaceAllStringFunc(code.text, func(match string) string {
		return maskFrom(match, strings.IndexFunc(match, unicode.IsUpper))
	})
	code.text = assigned().ReplaceAllStringFunc(code.text, maskStandIn)
	return code
}

// maskStandIn masks the value in env=ENVIRONMENT, day=YYYY-MM-DD, region=your-region and dry_run=true/false.
func maskStandIn(assignment string) string {
	name, value, _ := strings.Cut(assignment, "=")
	value = strings.TrimLeft(value, `"'`)
	isChoice := value == "true/false" || strings.Contains(value, `\|`) // as a table has to write it
	rest, startsAsName := strings.CutPrefix(value, strings.ToUpper(name))
	echoesName := startsAsName && strings.TrimFunc(rest, unicode.IsUpper) == ""
	if echoesName || standInValue().MatchString(value) || strings.HasPrefix(value, "your-") || isChoice {
		return maskFrom(assignment, len(assignment)-len(value))
	}
	return assignment
}

func maskFrom(text string, start int) string {
	return text[:start] + strings.Repeat(oneWord, len(text)-start)
}

// example reads shell in a document, where commands may be mixed with their output.
func (f *finder) example(code excerpt, language string) {
	code = maskPlaceholders(code)
	if prompt().MatchString(code.text) {
		f.session(code)
		return
	}
	if f.shell(code, language) == nil {
		return
	}
	for line := range logicalLines(code.text) {
		command := code.slice(line)
		err := f.shell(command, language)
		if err != nil && isShell(language) && strings.HasPrefix(strings.TrimSpace(command.text), "agents ") {
			f.noteSyntax(command, err)
		}
	}
}

// session reads the commands after prompts, and comments. The other lines are output.
func (f *finder) session(code excerpt) {
	const secondPrompt = "> "
	command := &builder{from: code}
	finish := func() {
		_ = f.shell(command.excerpt(), "") // it may go on in lines that cannot be told from output
		command = &builder{from: code}
	}
	for line := range logicalLines(code.text) {
		text := line.In(code.text)
		if command.String() == "" || !strings.HasPrefix(text, secondPrompt) {
			finish()
			typed := prompt().FindString(text[:source.LineEnd(text, 0)])
			if typed == "" && !strings.HasPrefix(text, "#") {
				continue
			}
			line.Start += len(typed)
		}
		at := line.Start
		for part := range strings.Lines(line.In(code.text)) {
			at += len(part)
			command.copy(at-len(strings.TrimPrefix(part, secondPrompt)), at)
		}
		command.Put("\n", source.At(line.End))
	}
	finish()
}
