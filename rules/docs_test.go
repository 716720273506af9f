package rules

import (
	"slices"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/action/marked"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/lint"
)

// lintExample lints an example in a project that has what the rule's documentation says it needs.
func lintExample(t *testing.T, rule *lint.Rule, example string) *lint.Result {
	t.Helper()
	settings := config.Parse("/"+config.FileName, rule.Doc.Config, linter.RuleIDs(), nil)
	if settings.Broken() {
		t.Fatalf("the config is broken: %v", settings.Problems)
	}
	in := lint.Input{Path: "a.yaml", Text: example + "\n", Settings: settings.SettingsFor("/a.yaml")}
	if !rule.Doc.Whole && !rule.Doc.Script {
		in.Text += marked.Rest(in.Text)
	}
	result := linter.Lint(in)
	facts := index.FactsOf(index.Action, in.Path, result.File, origin(in.Text))
	if rule.Doc.Script {
		result, facts = &lint.Result{}, index.CallerFacts("a.sh", in.Text)
	}
	project := &index.Index{}
	project.Add(facts)
	if rule.Doc.Beside != "" {
		project.Add(factsOf("beside.yaml", rule.Doc.Beside))
	}
	return linter.CheckProject(result, in.Settings, facts, project)
}

func factsOf(path, example string) *index.Facts {
	text := example + "\n" + marked.Rest(example+"\n")
	return index.FactsOf(index.Action, path, lintText(text).File, origin(text))
}

type origin string

func (text origin) Load() (*loader.File, error) { return lintText(string(text)).File, nil }

func TestDocumentedExamples(t *testing.T) {
	for _, rule := range All() {
		t.Run(rule.ID, func(t *testing.T) {
			if rule.Doc.Summary == "" || rule.Doc.Why == "" {
				t.Error("the rule is not documented")
			}
			if rule.Has(lint.AboutChange) { // package compare tests these
				return
			}
			bad := lintExample(t, rule, rule.Doc.Bad)
			if len(bad.Diagnostics) == 0 || slices.ContainsFunc(bad.Diagnostics, func(d lint.Diagnostic) bool { return d.Rule != rule }) {
				t.Errorf("the bad example must get findings of this rule alone, and got:\n%s", describe(bad))
			}
			if good := lintExample(t, rule, rule.Doc.Good); len(good.Diagnostics) > 0 {
				t.Errorf("the good example got:\n%s", describe(good))
			}
		})
	}
}

// Users write these IDs in comments and config files, so none may go or change its meaning.
func TestReleasedRulesStay(t *testing.T) {
	for severity, ids := range map[lint.Severity]string{
		lint.Error: `encoding syntax not-a-mapping not-an-action missing-key unknown-key domain-only-key wrong-type empty-value
			invalid-name invalid-actor invalid-state invalid-argument-type invalid-argument-name too-long too-large`,
		lint.Warning: `camel-case-key legacy-value duplicate-key duplicate-argument invalid-default unused-default invalid-pattern
			empty-range ignored-constraint unknown-placeholder optional-placeholder inert-placeholder env-shadows-argument
			exposed-secret invisible-character truncated-value surprising-scalar invalid-inputs-schema schema-conflict
			unknown-profile unknown-version reserved-namespace duplicate-name unknown-actor unused-suppression fused-item backspace-in-pattern`,
		lint.Info: `needs-env redundant-invariant coerced-value multiline-description underscore-namespace`,
	} {
		for id := range strings.FieldsSeq(ids) {
			if rule := linter.Rule(id); rule == nil || rule.Severity != severity {
				t.Errorf("%s must be a rule of severity %s", id, severity)
			}
		}
	}
}

// A stored config may have a policy with any name that was free when it was written.
func TestANewRuleTakesNoNameFromAPolicy(t *testing.T) {
	const rulesBeforePolicies = 57
	ids := linter.RuleIDs()
	isFree := func(id string) bool { return !config.IsReserved(id, ids) }
	if reserved := slices.DeleteFunc(slices.Clone(ids), isFree); len(reserved) != rulesBeforePolicies {
		t.Errorf("%d names are reserved. Add each new rule to laterRules in package config", len(reserved))
	}
}
