package rules

import (
	"slices"
	"strings"
	"unicode"
)

// provider is a namespace of built-in actors, with how the names of its models start.
type provider struct {
	name   string
	models []string
}

var providers = []provider{
	{"openai", []string{"gpt", "chatgpt", "o1", "o3", "o4", "codex"}},
	{"anthropic", []string{"claude"}},
	{"google", []string{"gemini", "gemma"}},
	{"gemini", []string{"gemini"}},
	{"deepseek", []string{"deepseek"}},
	{"mistral", []string{"mistral", "mixtral", "codestral", "devstral", "magistral"}},
	{"perplexity", []string{"sonar"}},
	{"qwen", []string{"qwen", "qwq"}},
	{"amazon", []string{"nova", "titan"}},
}

func isProvider(namespace string) bool {
	return slices.ContainsFunc(providers, func(p provider) bool { return p.name == namespace })
}

// makes reports whether name is like those of the provider's models: gpt-4o and qwen3 are, and novel is not.
func (p provider) makes(name string) bool {
	return slices.ContainsFunc(p.models, func(family string) bool {
		rest, found := strings.CutPrefix(name, family)
		return found && strings.IndexFunc(rest, unicode.IsLetter) != 0
	})
}

// isModelName reports whether what was written for an actor is the name of a model.
func isModelName(written string) bool {
	parts := strings.FieldsFunc(strings.ToLower(written), func(r rune) bool { return r == '/' || r == ':' })
	if len(parts) == 0 || slices.Contains(parts, "local") {
		return false
	}
	if len(parts) > 1 && isProvider(parts[0]) {
		return true
	}
	return slices.ContainsFunc(parts, isModel)
}

// isModel reports whether name is like that of any provider's model, or of Llama, which many serve.
func isModel(name string) bool {
	return startsWith(name, "llama") || slices.ContainsFunc(providers, func(p provider) bool { return p.makes(name) })
}
