package lint

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
)

// Rule is one check, with its documentation.
type Rule struct {
	// ID is public: users write it in comments and config files.
	ID       string
	Severity Severity
	Doc      Doc
	Traits   Trait
	Check    func(*Pass)
}

// Trait is something that the engine or a client must know about a rule.
type Trait uint8

// The traits.
const (
	// Exclusive makes a finding of the rule the file's only one.
	Exclusive Trait = 1 << iota
	// AcrossFiles marks a rule whose findings depend on which other files are in the run.
	AcrossFiles
	// ForbidsDomainKeys marks the rule that, turned off, lets format.DomainKeys load.
	ForbidsDomainKeys
	// JudgesSuppressions runs the rule last, when it is known which comments silenced something.
	JudgesSuppressions
	// RefusedUnlessSet marks a rule whose finding keeps the file from loading until a variable is set.
	RefusedUnlessSet
	// Deprecation tells an editor to strike the text through.
	Deprecation
)

// Has reports whether the rule has the trait.
func (r *Rule) Has(trait Trait) bool { return r.Traits&trait != 0 }

// Refuses reports whether a finding of the rule means that the file does not load as it is.
func (r *Rule) Refuses() bool { return r.Severity == Error || r.Has(RefusedUnlessSet) }

// Doc is what `actionlint explain` says about a rule. The prose is Markdown.
type Doc struct {
	// Summary is one line with no full stop that says what the rule finds.
	Summary string
	// Why says why it matters.
	Why string
	// Bad gets a finding and Good gets none. Required keys that they leave out are taken as given.
	Bad, Good string
	// Whole says that the examples are whole files, to which nothing is added.
	Whole bool
	// Config is the .actionlint.yaml that the examples need, and Beside another action in their run.
	Config, Beside string
	// Fix says what the rule's fixes do, and whether they are safe. It is empty if there is none.
	Fix string
}

// Pass is one rule's view of one file.
type Pass struct {
	*loader.File
	Path     string
	Settings config.Settings
	// Suppressions are the file's ignore comments.
	Suppressions []*Suppression

	linter   *Linter
	twin     func(name string) *Definition
	editor   *yamledit.Editor
	rule     *Rule
	severity Severity
	silencer *silencer
	found    []Diagnostic
	finders  []string // the rules that found something
	earlier  int      // how many of found are of other rules
}

// maxFindings is how many findings of one rule a file can have. A million would take a gigabyte.
const maxFindings = 100_000

// enough is the panic that ends a rule at maxFindings.
type enough struct{}

// Report records a finding, unless a comment silences it.
func (p *Pass) Report(d Problem) {
	if p.silencer.silences(p.rule.ID, d.Span.Start) {
		return
	}
	if len(p.found)-p.earlier == maxFindings {
		last := &p.found[len(p.found)-1]
		last.Help = message.Sentences(last.Help, "The file has more findings of this rule, which are not listed")
		panic(enough{})
	}
	if len(p.found) == p.earlier {
		p.finders = append(p.finders, p.rule.ID)
	}
	p.found = append(p.found, Diagnostic{d, p.rule, p.severity})
}

// run runs the rules. If one is stopped at maxFindings, it returns those after it.
func (p *Pass) run(rules []*Rule) (rest []*Rule) {
	defer func() {
		if cause := recover(); cause != nil && cause != (enough{}) {
			panic(cause)
		}
	}()
	for rest = rules; len(rest) > 0; {
		rule := rest[0]
		rest = rest[1:]
		p.rule, p.severity, p.earlier = rule, rule.Severity, len(p.found)
		if level, set := p.Settings.Rules[rule.ID]; set {
			if level == config.Off {
				continue
			}
			p.severity, _ = ParseSeverity(level)
		}
		if rule.Check(p); rule.Has(Exclusive) && (len(p.found) > 0 || p.silencer.hasSilenced(rule.ID)) {
			break
		}
	}
	return nil
}

// HasFound reports whether a rule that ran earlier has a finding in the file.
func (p *Pass) HasFound(id string) bool { return slices.Contains(p.finders, id) }

// Edit returns the editor that makes the edits of a fix.
func (p *Pass) Edit() *yamledit.Editor {
	if p.editor == nil {
		p.editor = yamledit.New(p.YAML)
	}
	return p.editor
}

// Twin returns another file of the run that defines the action, or nil.
func (p *Pass) Twin(name string) *Definition {
	if p.twin == nil {
		return nil
	}
	return p.twin(name)
}

// Linter returns the linter that runs the pass.
func (p *Pass) Linter() *Linter { return p.linter }
