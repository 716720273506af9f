package rules

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python/re"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var unanchoredPattern = &lint.Rule{
	ID: "unanchored-pattern", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A pattern that lists choices, and also takes longer values that contain one",
		Why: "A pattern may match anywhere in a value, so `dev|prod` takes `development`. In `^dev|prod$` each " +
			"anchor belongs to one choice only. The rule checks `validation_pattern`, and `pattern` in " +
			"`inputs_schema`. It leaves prefixes (`^a|^b`) and suffixes (`a$|b$`) alone, a pattern whose default or " +
			"examples show that a longer value is meant to match, and one under `allOf`, `not`, `if` or `contains`.",
		Bad:  "arguments:\n  - name: stage\n    validation_pattern: ^dev|prod$",
		Good: "arguments:\n  - name: stage\n    validation_pattern: ^(dev|prod)$",
		Fix: "Unsafe: puts the choices in a group, with `^` and `$` around it. " +
			"A pattern with only `^` is left to you.",
	},
	Check: func(p *lint.Pass) {
		seen := map[*yamltree.Node]bool{}
		check := func(pattern *yamltree.Node, samples ...*yamltree.Node) {
			if pattern.Kind == yamltree.String && strings.Contains(pattern.Text, "|") && !seen[pattern.Target()] {
				seen[pattern.Target()] = true
				checkAnchors(p, pattern.Target(), samples)
			}
		}
		for _, o := range p.Arguments {
			pattern := o.Loaded(format.ValidationPattern)
			if pattern == nil || !isString(o) { // on another type it has no effect
				continue
			}
			var fallback *yamltree.Node
			if v := o.Loaded(format.Default); v != nil {
				fallback = v.Node
			}
			check(pattern.Node, fallback)
		}
		if inputsSchema := p.InputsSchema(); inputsSchema != nil {
			for _, part := range inputsSchema.Parts {
				if pattern := part.Value("pattern"); pattern != nil && !part.IsCondition() {
					check(pattern, part.Value("default"), part.Value("examples"))
				}
			}
		}
	},
}

// checkAnchors reports a list of choices that is not anchored as a whole, unless one of the
// samples, which may be nil, shows that a longer value is meant to match.
func checkAnchors(p *lint.Pass, pattern *yamltree.Node, samples []*yamltree.Node) {
	text := strings.TrimSpace(pattern.Text)
	flags, choices := splitChoices(text)
	openStart := slices.IndexFunc(choices, func(c patternChoice) bool { return !c.starts })
	openEnd := slices.IndexFunc(choices, func(c patternChoice) bool { return !c.ends })
	// Choices that are all anchored on the same side are a list of prefixes or suffixes.
	if openStart < 0 || openEnd < 0 || re.Check(text) != nil {
		return
	}
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = choice.text
	}
	anchored := flags + "^(" + strings.Join(words, "|") + ")$"
	var searcher re.Searcher
	needsLoosePattern := func(sample *yamltree.Node) bool {
		before, _ := searcher.Search(text, sample.Text)
		after, _ := searcher.Search(anchored, strings.TrimSpace(sample.Text))
		return before && !after
	}
	for _, sample := range samples {
		if sample != nil && sample.Any(needsLoosePattern) {
			return
		}
	}
	loose := choices[min(openStart, openEnd)]
	example := strings.ReplaceAll(loose.text, `\`, "")
	if loose.ends {
		example = "not-" + example
	} else {
		example += "-old"
	}
	d := lint.Problem{
		Span: pattern.Span, Subject: text,
		Cause: "The choices of " + message.Quote(text) + " are not anchored as a whole, " +
			"so it also takes a value such as " + message.Quote(example),
		Help: "Write " + message.Quote(anchored),
	}
	start := strings.Index(pattern.Text, text)
	end := start + len(text)
	if isOneLine(p, p.YAML.Locate(pattern, start, end)) { // otherwise the edit would remove line breaks
		d.Fixes = unsafeFix("Anchor the choices", p.Edit().Splice(pattern, start, end, anchored))
	}
	hasEnd := slices.ContainsFunc(choices, func(c patternChoice) bool { return c.ends })
	if choices[0].starts && !hasEnd { // ^feat|fix may be meant as a list of prefixes
		d.Help += ", without the $ if the choices are prefixes"
		d.Fixes = source.Manual(d.Fixes)
	}
	p.Report(d)
}

// A patternChoice is one alternative of a pattern, and whether it is anchored at each end.
type patternChoice struct {
	text         string
	starts, ends bool
}

// splitChoices returns no choices unless the pattern is two or more plain words with a '|' between them.
func splitChoices(pattern string) (flags string, choices []patternChoice) {
	if startsWith(pattern, "(?i)") {
		flags = "(?i)"
	}
	body := pattern[len(flags):]
	if inner := ungroup(body); !strings.ContainsAny(inner, "()") {
		body = inner
	}
	if !strings.Contains(body, "|") {
		return "", nil
	}
	for text := range strings.SplitSeq(body, "|") {
		bare := strings.TrimPrefix(strings.TrimPrefix(text, "^"), `\A`)
		word := strings.TrimSuffix(strings.TrimSuffix(bare, "$"), `\Z`)
		if !isPlainWord(ungroup(word)) {
			return "", nil
		}
		choices = append(choices, patternChoice{ungroup(word), bare != text, word != bare})
	}
	return flags, choices
}

// ungroup removes the parentheses around text, if it has them.
func ungroup(text string) string {
	if !startsWith(text, "(") || !endsWith(text, ")") {
		return text
	}
	return strings.TrimPrefix(text[1:len(text)-1], "?:")
}

// isPlainWord reports whether a pattern is a literal word. It must have a letter or digit at both
// ends, since `test_` or `\.py` is meant as a part of a value.
func isPlainWord(text string) bool {
	isAlphanumeric := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	text = strings.ReplaceAll(strings.ReplaceAll(text, `\.`, "."), `\-`, "-")
	isSpecial := func(r rune) bool { return !isAlphanumeric(r) && !strings.ContainsRune("-_./: ", r) }
	return isAlphanumeric(first) && isAlphanumeric(last) && !strings.ContainsFunc(text, isSpecial)
}
