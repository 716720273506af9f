package review_test

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/source"
)

// Each secret has this mark, which nothing else has.
const secretMark = "7q7"

// hostileParts are separated by ¦.
var hostileParts = strings.Split(strings.Join([]string{
	"word¦é¦。¦ ¦ ¦\n¦\n\n¦\r¦\t¦    ¦\u202e¦\x00",
	"|¦\\¦\\|¦`¦``¦```¦'¦\"¦(¦)¦:¦!¦.¦, so ¦~~¦~¦*¦**¦_",
	"# ¦## ¦- ¦+ ¦---¦===¦1. ¦2)¦> ¦[x] ",
	"[a](//evil.example)¦![a](b)¦[a]: b¦[^1]¦https://evil.example¦www.evil.example¦a@evil.example",
	"<b>¦<img src=x>¦</table>¦<!--¦&lt;¦&#64;all",
	"@all¦@org/team¦#12¦GH-12¦!12¦:tada:¦$x$¦deadbee1",
	" ghp_" + secretMark + strings.Repeat("aB3", 10) + secretMark + " ",
	" postgres://u:" + secretMark + "pass@db/x ¦${API_TOKEN}",
}, "¦"), "¦")

// hostileProject has an @ wherever people's text can go, and ¤ where it goes in a name that must load.
var hostileProject = files{
	".actionlint.yaml": `{callers: ['*.sh', @], exclude: [@], env: {API_TOKEN: ` + secretMark + `hunter, ZONE: @},
		deprecated: {ops/a: @}, policies: {own: {message: @, require: {description: {const: @}}}}}`,
	"actions/a.yaml": `{name: ops/a, description: @, long_description: @, definition_of_done: @, strategy_actor: ops/actor,
		execution_actor: @, review_actor: @, automation_profile: ops/profile, read_only: @, invariants: [@, @], @: 1,
		arguments: [{name: @, required: true}, {name: b, description: @, default: @, validation_pattern: @},
			{name: c, type: list, default: [@, @]}, {name: password, default: ` + secretMark + `word}],
		inputs_schema: {required: [@], properties: {@: {enum: [@, @], description: @}}}}`,
	"actions/¤.yaml": `{name: @, description: @, definition_of_done: @, strategy_actor: a/b, execution_actor: a/b,
		automation_profile: @, invariants: [@], arguments: [{name: b, default: @}]}`,
	"actor.yaml":   `{name: ops/actor, type: llm, model: @, system_prompt: @, tools: [@], mcp_servers: [{@: @}], @: @}`,
	"profile.yaml": `{name: ops/profile, require_sandbox: @, allowed_skill_categories: [@], @: @}`,
	"¤.sh":         "agents plan use ops/a --arg b=@ --automation-profile @\necho ops/a\n",
	"run.sh":       "# actionlint: ignore[invalid-call]\nagents plan use ops/a --arg @=@\nagents plan use @\n",
}

var (
	notInFileNames = regexp.MustCompile(`postgres\S*|[/\\\x00]`)
	hole           = regexp.MustCompile("[@¤]")
	codeSpan       = regexp.MustCompile(`<code>[^<]*</code>`)
	ownTag         = regexp.MustCompile(`</?(h[23]|p|ul|li|table|thead|tbody|tr|th|td|em|strong|del|br)>`)
	// A forge looks for these in all text that is not code. Any other markup here failed to take effect.
	alive    = regexp.MustCompile(`[<@#$*~|\\\[` + "`" + `]|![0-9]|GH-[0-9]|:\w+:|://|www\.|\b[0-9a-f]{8}\b`)
	ownTitle = regexp.MustCompile(`(?m)^###? (actionlint: |[A-Z0-9` + "`" + `])`)
)

func TestNobodysTextComesAlive(t *testing.T) {
	random := rand.New(rand.NewPCG(22, 2))
	hostile := func() (text string) {
		for range 1 + random.IntN(5) {
			text += hostileParts[random.IntN(len(hostileParts))]
		}
		return text
	}
	fill := func(mark string) string {
		if mark == "¤" {
			return "f" + notInFileNames.ReplaceAllString(hostile(), "")
		}
		return strconv.Quote(hostile())
	}
	version := func() files {
		filled := files{}
		for _, path := range slices.Sorted(maps.Keys(hostileProject)) {
			text := strings.ReplaceAll(hostileProject[path], "\t", " ")
			filled[hole.ReplaceAllStringFunc(path, fill)] = hole.ReplaceAllStringFunc(text, fill)
		}
		return filled
	}
	for range 100 {
		r := reviewOf(t, version(), version())
		r.Against = hostile()
		r.Notes = append(r.Notes, source.Note{Text: "the " + hostile()}, source.Note{Path: hostile(), Text: hostile()})
		for _, change := range r.Changes {
			for finding := range change.Findings() {
				if random.IntN(4) == 0 {
					finding.Acceptance = &compare.Acceptance{Commit: "1234567", Reason: hostile()}
				}
			}
		}
		markdown := r.Markdown()
		if problem := whatIsAlive(markdown, rendered(t, markdown)); problem != "" {
			t.Fatalf("%s in:\n%s", problem, markdown)
		}
	}
}

func whatIsAlive(markdown, page string) string {
	text := ownTag.ReplaceAllString(codeSpan.ReplaceAllString(page, " "), "")
	if found := alive.FindString(text); found != "" {
		return "the markup " + strconv.Quote(found)
	}
	bars := 0
	for line := range strings.Lines(markdown) {
		if strings.HasPrefix(line, "|") && !strings.HasPrefix(line, "|---") {
			bars += strings.Count(line, "|") - strings.Count(line, `\|`) - 1
		}
	}
	switch {
	case strings.Contains(markdown, secretMark):
		return "a secret"
	case strings.ContainsAny(markdown, "\r\x00\u202e"):
		return "a control character"
	case strings.Count(page, "<h2>") != 1 || strings.Count(page, "<h3>") != len(ownTitle.FindAllString(markdown, -1))-1:
		return "a heading"
	case bars != strings.Count(page, "<td>")+strings.Count(page, "<th>"):
		return "a cell"
	case strings.Count(page, "<li>") != strings.Count(markdown, "\n- "):
		return "a list"
	}
	return ""
}
