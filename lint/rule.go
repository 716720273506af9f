package lint

// Rule is one check, with its documentation.
type Rule struct {
	// ID is public: users write it in comments and config files.
	ID       string
	Severity Severity
	Doc      Doc
	Traits   Trait
	// Check judges one file by itself. CheckProject judges it against the facts of the other files.
	// A rule has one of them or both, unless it is AboutChange.
	Check        func(*Pass)
	CheckProject func(*ProjectPass)
}

// Trait is something that the engine or a client must know about a rule.
type Trait uint16

// The traits.
const (
	// Exclusive makes a finding of the rule the file's only one.
	Exclusive Trait = 1 << iota
	// AcrossFiles is the trait of each rule that has a CheckProject or is AboutChange: its findings
	// depend on which files are in the run.
	AcrossFiles
	// ForbidsDomainKeys marks the rule that, turned off, lets format.DomainKeys load.
	ForbidsDomainKeys
	// JudgesSuppressions runs the rule last, when it is known which comments silenced something.
	JudgesSuppressions
	// RefusedUnlessSet marks a rule whose finding keeps the file from loading until a variable is set.
	RefusedUnlessSet
	// Deprecation tells an editor to strike the text through.
	Deprecation
	// AboutChange marks a rule whose findings come from package compare. Ignore comments and
	// baselines would outlive the change, so they do not apply.
	AboutChange
	// NeverBaselined marks a rule whose findings are too serious to put off.
	NeverBaselined
	// FixedFirst marks a rule that finds where YAML reads something else than was meant. The other
	// rules judge what it read, so their guesses wait until that is mended.
	FixedFirst
	// NeedsAction marks a rule that judges only a file that loads.
	NeedsAction
)

// Has reports whether the rule has any of the traits.
func (r *Rule) Has(trait Trait) bool {
	return r.Traits&trait != 0 || trait&AcrossFiles != 0 && (r.CheckProject != nil || r.Traits&AboutChange != 0)
}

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
	// Before is the action at the earlier commit. Script says that the examples are shell scripts.
	Before string
	Script bool
	// Plain says that Summary and Why are a user's text, and not Markdown.
	Plain bool
	// Fix says what the rule's fixes do, and whether they are safe. It is empty if there is none.
	Fix string
}
