package config

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// Unreadable returns the config of a file that could not be read.
func Unreadable(file string, cause error) *Config {
	return &Config{File: &source.File{Path: file}, Problems: []source.Problem{{Cause: "The config cannot be read: " + cause.Error()}}}
}

// Parse reads the text of the config file at an absolute path. ruleIDs are the rules that it may name.
func Parse(file, text string, ruleIDs []string) *Config {
	p := parser{config: &Config{File: &source.File{Path: file, Text: text}, folder: filepath.Dir(file)}, ruleIDs: ruleIDs}
	doc := yamltree.Parse(text)
	for _, fault := range doc.Faults {
		p.refuse(fault.Span, fault.Cause, fault.Help)
	}
	if doc.Root != nil {
		p.top(doc.Root)
	}
	return p.config
}

type parser struct {
	config  *Config
	ruleIDs []string
}

func (p *parser) refuse(span source.Span, cause, help string) {
	p.config.Problems = append(p.config.Problems, source.Problem{Span: span, Cause: cause, Help: help})
}

func (p *parser) top(node *yamltree.Node) {
	c := p.config
	for _, pair := range p.entries(node, "The config") {
		switch pair.Key.Text {
		case "include":
			c.include = p.fileGlobs(pair)
		case "exclude":
			c.exclude = p.fileGlobs(pair)
		case "rules":
			c.settings.Rules = p.rules(pair.Value)
		case "overrides":
			for _, item := range p.items(pair) {
				c.overrides = append(c.overrides, p.override(item))
			}
		case "env":
			c.settings.Env = p.env(pair.Value)
		case "actors":
			c.settings.Actors = p.globs(pair)
		case "profiles":
			c.settings.Profiles = p.globs(pair)
		default:
			p.unknown("key", pair.Key, []string{"include", "exclude", "rules", "overrides", "env", "actors", "profiles"})
		}
	}
}

func (p *parser) override(node *yamltree.Node) (o override) {
	problems := len(p.config.Problems)
	for _, pair := range p.entries(node, "An override") {
		switch pair.Key.Text {
		case "files":
			o.files = p.fileGlobs(pair)
		case "rules":
			o.rules = p.rules(pair.Value)
		default:
			p.unknown("key", pair.Key, []string{"files", "rules"})
		}
	}
	if o.files == nil && len(p.config.Problems) == problems {
		p.refuse(node.Span, "This override applies to no file", `Add files: ["folder/**"]`)
	}
	return o
}

func (p *parser) rules(node *yamltree.Node) map[string]string {
	rules := map[string]string{}
	for _, pair := range p.entries(node, "'rules'") {
		// The level is compared as written, since YAML 1.1 reads `off` as a boolean.
		switch id, level := pair.Key.Text, pair.Value.Text; {
		case !slices.Contains(p.ruleIDs, id):
			p.unknown("rule", pair.Key, p.ruleIDs)
		case !slices.Contains(Levels, level):
			p.unknown("level", pair.Value, Levels)
		default:
			rules[id] = level
		}
	}
	return rules
}

func (p *parser) env(node *yamltree.Node) map[string]string {
	env := map[string]string{}
	for _, pair := range p.entries(node, "'env'") {
		switch name := pair.Key.Text; {
		case !loader.IsVariableName(name):
			p.refuse(pair.Key.Span, message.Quote(name)+" is not a variable's name", "Use letters, digits and underscores, with no digit first")
		case !pair.Value.IsScalar():
			p.refuse(pair.Value.Span, "The value of "+message.Quote(name)+" must be text, not "+pair.Value.Kind.String(), "Put it in quotes")
		default:
			env[name] = pair.Value.Text
		}
	}
	return env
}

func (p *parser) fileGlobs(pair yamltree.Pair) []string {
	globs := p.globs(pair)
	for i, glob := range globs {
		globs[i] = strings.TrimPrefix(path.Clean(glob), "/")
	}
	return globs
}

func (p *parser) globs(pair yamltree.Pair) (globs []string) {
	for _, item := range p.items(pair) {
		switch {
		case item.Kind == yamltree.Invalid:
		case !item.IsScalar() || item.Text == "":
			p.refuse(item.Span, "Each item of "+message.Quote(pair.Key.Text)+" must be a name or a glob", "Write it as text in quotes")
		case !doublestar.ValidatePattern(item.Text):
			p.refuse(item.Span, message.Quote(item.Text)+" is not a valid glob", "Close its brackets, or put a backslash before them")
		case pair.Key.Text == "actors" && len(Literals([]string{item.Text})) > 0 && !format.IsNamespaced(item.Text):
			p.refuse(item.Span, "No actor can be called "+message.Quote(item.Text), "Write it as namespace/name, in lower case")
		default:
			globs = append(globs, item.Text)
		}
	}
	return globs
}

func (p *parser) items(pair yamltree.Pair) []*yamltree.Node {
	if !p.expect(pair.Value, yamltree.Sequence, message.Quote(pair.Key.Text), "Write its items in brackets: [a, b]") {
		return nil
	}
	return pair.Value.Items
}

func (p *parser) entries(node *yamltree.Node, what string) []yamltree.Pair {
	if !p.expect(node, yamltree.Mapping, what, "Write it as 'key: value' lines") {
		return nil
	}
	for _, repeat := range node.Repeats() {
		p.refuse(repeat.Last.Key.Span, message.Quote(repeat.Last.Key.Text)+" is given twice", "Keep one")
	}
	return node.Entries()
}

// expect takes null for an empty collection, so that all its lines can be commented out.
func (p *parser) expect(node *yamltree.Node, kind yamltree.Kind, what, help string) bool {
	if node.Kind != kind && node.Kind != yamltree.Null && node.Kind != yamltree.Invalid {
		p.refuse(node.Span, fmt.Sprintf("%s must be %s, not %s", what, kind, node.Kind), help)
	}
	return node.Kind == kind
}

func (p *parser) unknown(what string, node *yamltree.Node, choices []string) {
	const fewChoices = 8
	help := "Run 'actionlint explain' for the list"
	if closest, ok := message.Meant(node.Text, choices); ok {
		help = message.DidYouMean(closest)
	} else if len(choices) <= fewChoices {
		help = "Use " + message.Or(choices)
	}
	p.refuse(node.Span, "Unknown "+what+" "+message.Quote(node.Text), help)
}
