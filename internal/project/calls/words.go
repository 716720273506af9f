package calls

import (
	"path"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/source"
)

// wrappers run the command that follows their own options. Any other program may only get the words as text.
var wrappers = strings.Fields(`sudo doas env exec command time timeout nohup nice ionice stdbuf setsid flock watch retry
	run uv uvx poetry pipx pipenv pdm hatch rye pixi conda mamba micromamba mise direnv dotenv op aws-vault nix
	npx cross-env docker docker-compose podman kubectl`)

// templaters are wrappers that add words to the command, or replace parts of them.
var templaters = []string{"xargs", "parallel", "find"}

// word is one word of a command. Its text is without quotes and escapes, and has masks.
type word struct {
	excerpt
	span source.Span // of the whole word in the file
	file string
	// isShared says that a YAML alias repeats the word without the rest of its call.
	isShared bool
}

func isKnown(text string) bool { return !strings.ContainsAny(text, masks) }

// mayBeOptions reports whether the word may turn out to be any number of options.
func (w word) mayBeOptions() bool {
	// A CI step may run on Windows, where ^ continues a line and @name stands for many words.
	isForWindows := w.text == "^" || strings.HasPrefix(w.text, "@")
	return isForWindows || strings.HasPrefix(w.text, someWords) || strings.Contains(w.text, manyWords)
}

// isFusedOption reports whether the word is an option and its value with a space between, as in "--arg n=1".
func (w word) isFusedOption() bool {
	option, _, hasSpace := strings.Cut(w.text, " ")
	return hasSpace && isOption(option)
}

// part returns the bytes of the word from start to end. An empty part is placed at the whole word.
func (w word) part(start, end int) Name {
	text := w.text[start:end]
	span := w.span
	if text != "" {
		span = w.locate(source.Span{Start: start, End: end})
	}
	return Name{strings.Clone(text), span, span.In(w.file) == text && !w.isShared}
}

// isProgram reports whether the word is `agents`, a path to it, or a variable that is named after it.
func (w word) isProgram() bool {
	const longestVariable = 100
	if isKnown(w.text) {
		return strings.TrimSuffix(path.Base(w.text), ".exe") == "agents"
	}
	written := w.span.In(w.file)
	return strings.Contains(strings.ToLower(written[max(0, len(written)-longestVariable):]), "agents")
}

// TrimCommand returns the words that follow `agents plan use`, or all of them if they do not start with that command.
func TrimCommand(texts []string) []string {
	words := make([]word, len(texts))
	for i, text := range texts {
		words[i].text = text
	}
	_, rest, _ := findCommand(words)
	return texts[rest:]
}

// findCommand returns the index of `agents`, and that of the word after `use`.
func findCommand(words []word) (program, rest int, found bool) {
	for use := 2; use < len(words); use++ {
		if words[use-1].text != "plan" || words[use].text != "use" {
			continue
		}
		// In `agents --config "$AGENTS_CONFIG" plan use`, the nearest word that looks like the program is not it.
		if isKnown(words[0].text) && words[0].isProgram() && strings.HasPrefix(words[1].text, "-") {
			return 0, use + 1, true
		}
		program = use - 2
		for program >= 0 && !words[program].isProgram() {
			program--
		}
		if program < 0 {
			break
		}
		// Only options of `agents` itself may come before `plan`.
		next := words[program+1].text
		isSubcommand := program == use-2 || strings.HasPrefix(next, "-") || !isKnown(next)
		if isSubcommand && isRunBy(words[:program]) {
			return program, use + 1, true
		}
		break
	}
	return 0, 0, false
}

// isRunBy reports whether a command that follows these words is run.
func isRunBy(prefix []word) bool {
	if len(prefix) == 0 {
		return true
	}
	first := path.Base(prefix[0].text)
	mayRun := slices.Contains(wrappers, first) || slices.Contains(templaters, first) || !isKnown(first)
	return mayRun && !hasProgram(prefix, "echo", "printf")
}

// programName leaves out a word's folder, and a variable before it, such as make's in $(Q)echo.
func programName(text string) string { return path.Base(strings.TrimLeft(text, masks)) }

func hasProgram(words []word, names ...string) bool {
	return slices.ContainsFunc(words, func(w word) bool { return slices.Contains(names, programName(w.text)) })
}

// echoes reports whether an echo comes before `plan`. One after it may be the name of an action.
func echoes(words []word) bool {
	plan := slices.IndexFunc(words, func(w word) bool { return w.text == "plan" })
	if plan >= 0 {
		words = words[:plan]
	}
	return hasProgram(words, "echo")
}

// item returns a word of a list.
func (f *finder) item(text excerpt, span source.Span) word {
	if f.inDocument {
		text = maskPlaceholders(text)
	}
	return word{excerpt: text, span: span, file: f.text}
}

// command adds the call that a command's words make, and returns it. It returns nil if they make none, or if no
// word can be its action.
func (f *finder) command(words []word) *Call {
	if len(words) == 0 {
		return nil
	}
	span := source.Span{Start: words[0].span.Start, End: words[len(words)-1].span.End}
	program, rest, found := findCommand(words)
	if !found {
		if hasProgram(words[:1], printers...) || echoes(words) {
			f.mark(span, nil)
		}
		return nil
	}
	span.Start = words[program].span.Start
	maskMarker(words[:program], words[rest:])
	call := parseCall(words[rest:], hasProgram(words[:program], templaters...))
	planWord := words[rest-2]
	use := words[rest-1]
	if !slices.ContainsFunc(call.Names, func(name Name) bool { return name.Text != "" }) {
		f.mark(planWord.span, unnamed)
		return nil
	}
	f.mark(planWord.span, nil)
	if slices.ContainsFunc(words[rest:], word.isFusedOption) {
		f.mark(planWord.span, fused)
	}
	call.Span = span
	// With a YAML alias the words may stand elsewhere in the file.
	if inner := use.whole(); planWord.span.End <= inner.Start && use.span.Contains(inner) {
		call.wordStart = commentInGap().ReplaceAllString(f.text[planWord.span.End:inner.Start], "")
		call.wordEnd = f.text[inner.End:use.span.End]
	}
	f.Calls = append(f.Calls, call)
	return &f.Calls[len(f.Calls)-1]
}

// commentInGap matches a comment between two items of a list.
var commentInGap = lazy.Pattern(`[ \t]+(?:#|//)[^\r\n]*`)

// maskMarker masks the text that xargs replaces in a call's words, given the words before the call.
func maskMarker(prefix, words []word) {
	marker := markerIn(prefix)
	if marker == "" {
		return
	}
	for i := range words {
		words[i].text = strings.ReplaceAll(words[i].text, marker, strings.Repeat(oneWord, len(marker)))
	}
}

// markerIn returns the value of xargs's option -I, or "".
func markerIn(prefix []word) string {
	option := slices.IndexFunc(prefix, func(w word) bool { return strings.HasPrefix(w.text, "-I") })
	if option < 0 || !hasProgram(prefix[:option], "xargs") {
		return ""
	}
	if prefix[option].text == "-I" && option+1 < len(prefix) {
		return prefix[option+1].text
	}
	return strings.TrimPrefix(prefix[option].text, "-I")
}
