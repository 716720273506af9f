package config

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/action/policy"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

// Unreadable returns the config of a file that could not be read.
func Unreadable(file string, cause error) *Config {
	problem := source.Problem{Cause: "The config cannot be read: " + cause.Error()}
	return &Config{Part: Part{&source.NamedText{Path: file}, []source.Problem{problem}}}
}

// Parse reads the text of the config file at an absolute path. ruleIDs are the built-in rules.
func Parse(file, text string, ruleIDs []string, readBase ReadBase) *Config {
	c := &Config{
		Part: Part{NamedText: &source.NamedText{Path: file, Text: text}},
		settings: lint.Settings{
			Rules: map[string]string{}, Env: map[string]string{}, Deprecated: map[string]string{},
		},
		definitions:  map[string]PolicyDefinition{},
		deprecations: map[string]source.Related{},
	}
	p := parser{config: c, part: &c.Part, ruleIDs: ruleIDs, readBase: readBase, isExtending: map[string]bool{}}
	p.parse()
	return c
}

// parser applies one file to a config.
type parser struct {
	config   *Config
	part     *Part
	file     *loader.File     // the part, only to redact its passwords
	editor   *yamledit.Editor // of the part, for fixes
	ruleIDs  []string
	readBase ReadBase
	// isExtending has each file that was met, and is true while its bases are being applied.
	isExtending map[string]bool
}

func (p *parser) parse() {
	doc := yamltree.Parse(p.part.Text)
	p.file = &loader.File{YAML: doc}
	p.editor = yamledit.New(doc)
	for _, fault := range doc.Problems {
		p.refuse(fault.Span, p.file.Mask(fault.Cause), p.file.Mask(fault.Help))
	}
	if doc.Root == nil {
		return
	}
	pairs := p.entries(doc.Root, "The config")
	// Whatever their order in the file, levels may name the policies of this file and of its bases.
	if pair, found := doc.Root.Entry("extends"); found {
		p.extend(pair)
	}
	if pair, found := doc.Root.Entry("policies"); found {
		p.policies(pair.Value)
	}
	for _, pair := range pairs {
		p.setting(pair)
	}
}

func (p *parser) refuse(span source.Span, cause, help string) {
	p.part.Problems = append(p.part.Problems, source.Problem{Span: span, Cause: cause, Help: help})
}

func (p *parser) setting(pair yamltree.Pair) {
	c := p.config
	switch pair.Key.Text {
	case "extends", "policies":
	case "include":
		c.include = append(c.include, p.fileGlobs(pair)...)
	case "exclude":
		c.exclude = append(c.exclude, p.fileGlobs(pair)...)
	case "callers":
		for _, glob := range p.fileGlobs(pair) {
			glob.confined = true // a run over several projects offers each one's globs every file
			c.callers = append(c.callers, glob)
		}
	case "deprecated":
		p.deprecated(pair.Value)
	case "rules":
		maps.Copy(c.settings.Rules, p.rules(pair.Value))
	case "overrides":
		for _, item := range p.items(pair) {
			c.overrides = append(c.overrides, p.override(item))
		}
	case "baseline":
		c.baseline = "" // null turns off the baseline of a base
		if pair.Value.Kind != yamltree.Null {
			c.baseline, _ = p.path(pair.Key.Text, pair.Value)
		}
	case "env":
		maps.Copy(c.settings.Env, p.env(pair.Value))
	case "actors":
		c.settings.Actors = p.appendNames(c.settings.Actors, pair)
	case "profiles":
		c.settings.Profiles = p.appendNames(c.settings.Profiles, pair)
	default:
		p.unknown("key", pair.Key, Keys.Names())
	}
}

func (p *parser) override(node *yamltree.Node) (o override) {
	problems := len(p.part.Problems)
	for _, pair := range p.entries(node, "An override") {
		switch pair.Key.Text {
		case "files":
			o.files = p.fileGlobs(pair)
		case "rules":
			o.rules = p.rules(pair.Value)
		default:
			p.unknown("key", pair.Key, OverrideKeys.Names())
		}
	}
	if o.files == nil && len(p.part.Problems) == problems {
		p.refuse(node.Span, "This override applies to no file", `Add files: ["folder/**"]`)
	}
	return o
}

func (p *parser) rules(node *yamltree.Node) map[string]string {
	rules := map[string]string{}
	known := slices.Clone(p.ruleIDs)
	for _, rule := range p.config.Policies() {
		known = append(known, rule.ID)
	}
	for _, pair := range p.entries(node, "'rules'") {
		// The level is compared as written, since YAML 1.1 reads `off` as a boolean.
		switch id, level := pair.Key.Text, pair.Value.Text; {
		case !slices.Contains(known, id):
			p.unknown("rule", pair.Key, known)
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
		case strings.Contains(name, ":"): // what follows may be a password
			name, _, _ = strings.Cut(name, ":")
			p.refuse(pair.Key.Span, "The colon after "+message.Quote(name)+" has no space after it", "Add one")
		case !loader.IsVariableName(name):
			cause := message.Quote(p.file.Mask(name)) + " is not a variable's name" // a comma cuts a password short
			p.refuse(pair.Key.Span, cause, "Use letters, digits and underscores, with no digit first")
		case !pair.Value.IsScalar():
			cause := "The value of " + message.Quote(name) + " must be text, not " + pair.Value.Kind.String()
			p.refuse(pair.Value.Span, cause, "Put it in quotes")
		default:
			env[name] = pair.Value.Text
		}
	}
	return env
}

func (p *parser) fileGlobs(pair yamltree.Pair) (globs Globs) {
	folder := filepath.Dir(p.part.Path)
	for _, item := range p.globs(pair) {
		pattern := strings.TrimPrefix(path.Clean(item.Text), "/")
		globs = append(globs, Glob{Folder: folder, Pattern: pattern, In: p.part.NamedText, Span: item.Span})
	}
	return globs
}

// appendNames adds a list of actors or profiles to those of the bases.
func (p *parser) appendNames(names []string, pair yamltree.Pair) []string {
	for _, item := range p.globs(pair) {
		names = append(names, item.Text)
	}
	if len(names) == 0 && pair.Value.IsList() && len(pair.Value.Items) == 0 {
		text := message.Quote(pair.Key.Text) + " is empty, so it allows any name. To allow fewer, list them"
		p.note(pair.Key.Span, text)
	}
	return names
}

func (p *parser) note(span source.Span, text string) {
	p.config.notes = append(p.config.notes, p.part.Note(span, text))
}

func (p *parser) globs(pair yamltree.Pair) (globs []*yamltree.Node) {
	for _, item := range p.items(pair) {
		switch {
		case item.Kind == yamltree.Invalid:
		case !item.IsScalar() || item.Text == "":
			cause := "Each item of " + message.Quote(pair.Key.Text) + " must be a name or a glob"
			p.refuse(item.Span, cause, "Write it as text in quotes")
		case !doublestar.ValidatePattern(item.Text):
			cause := message.Quote(item.Text) + " is not a valid glob"
			p.refuse(item.Span, cause, "Close its brackets, or put a backslash before them")
		case pair.Key.Text == "actors" && IsLiteral(item.Text) && !format.IsNamespaced(item.Text):
			p.refuse(item.Span, "No actor can be called "+message.Quote(item.Text), namespacedHelp)
		default:
			p.noteNegation(item)
			globs = append(globs, item)
		}
	}
	return globs
}

func (p *parser) noteNegation(glob *yamltree.Node) {
	if strings.HasPrefix(glob.Text, "!") {
		text := "A ! does not negate a glob, so " + message.Quote(glob.Text) + " takes nothing out of the list"
		p.note(glob.Span, text)
	}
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
	const fewChoices = 12
	cause := "Unknown " + what + " " + message.Quote(node.Text)
	switch meant, isNear := message.Meant(node.Text, choices); {
	case isNear:
		p.part.Problems = append(p.part.Problems, policy.Misspelt(p.editor, node, cause, meant))
	case len(choices) <= fewChoices:
		p.refuse(node.Span, cause, "Use "+message.Or(choices))
	default:
		p.refuse(node.Span, cause, "Run 'actionlint explain' for the list")
	}
}
