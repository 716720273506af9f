package config

import "github.com/cleveragents/actionlint/internal/action/format"

// Keys are the config's top-level keys. The parser's suggestions and the editor's completion and hover read them.
var Keys = format.Table{
	{
		Name: "extends", Type: format.TextList, Example: "extends: ../base.yaml",
		Help: "A config to inherit, or a list of them. " +
			"This file wins in mappings, lists are joined, and each glob stays relative to the file that holds it.",
	},
	{
		Name: "include", Type: format.TextList, Example: `include: ["plans/**"]`,
		Help: "Files that a walk always takes for actions. " +
			"A glob that spells out a hidden or ignored folder makes the walk enter it.",
	},
	{
		Name: "exclude", Type: format.TextList, Example: `exclude: ["actions/legacy/**"]`,
		Help: "Files that a walk skips, even if `include` or `callers` names them.",
	},
	{
		Name: "callers", Type: format.TextList, Example: `callers: ["scripts/**", "Makefile", "**/*.md"]`,
		Help: "The scripts, task files, documents, CI files and programs whose calls of `agents plan use` are checked.",
	},
	{
		Name: "deprecated", Type: format.Mapping, Example: "deprecated: {ops/deploy: Use ops/release}",
		Help: "The actions that are being retired, each with advice for its callers. " +
			"Each call gets `deprecated-action`.",
	},
	{
		Name: "rules", Type: format.Mapping, Example: "rules: {camel-case-key: error}",
		Help: "Sets a rule or a policy to `error`, `warning`, `info` or `off`.",
	},
	{
		Name: "overrides", Type: format.ArgumentList,
		Example: "overrides:\n  - files: [\"drafts/**\"]\n    rules: {missing-key: warning}",
		Help:    "Sets rules for some `files`. Of several that match, the last wins.",
	},
	{
		Name: "policies", Type: format.Mapping,
		Example: "policies:\n  reviewed-writes:\n" +
			"    when: {read_only: false}\n    require: {review_actor: {type: string}}",
		Help: "Your own rules, by name.",
	},
	{
		Name: "baseline", Type: format.Text, Example: "baseline: .actionlint-baseline.json",
		Help: "A file from `--write-baseline`. The findings in it are hidden.",
	},
	{
		Name: "env", Type: format.Mapping, Example: "env: {TARGET_ENV: staging}",
		Help: "Values for `${VAR}`, taken as they are written.",
	},
	{
		Name: "actors", Type: format.TextList, Example: `actors: ["local/strategist", "openai/*"]`,
		Help: "The names or globs of your actors. Any other gets `unknown-actor`.",
	},
	{
		Name: "profiles", Type: format.TextList, Example: `profiles: ["local/cautious"]`,
		Help: "The names or globs of your own automation profiles. " +
			"Any other gets `unknown-profile`, unless it is built in.",
	},
}

// OverrideKeys are the keys of an item of `overrides`.
var OverrideKeys = format.Table{
	{
		Name: "files", Type: format.TextList, Required: true, Example: `files: ["drafts/**"]`,
		Help: "The files that the levels apply to.",
	},
	{
		Name: "rules", Type: format.Mapping, Example: "rules: {missing-key: warning}",
		Help: "The levels for those files.",
	},
}

const constraints = "keys of the action, each with a JSON Schema, a value or a list of values."

// PolicyKeys are the keys of a policy.
var PolicyKeys = format.Table{
	{
		Name: "message", Type: format.Text, Example: "message: An action that changes files needs a reviewer",
		Help: "What a finding says, before the detail of what was required.",
	},
	{
		Name: "files", Type: format.TextList, Example: `files: ["actions/prod/**"]`,
		Help: "The files that the policy applies to. The default is all.",
	},
	{
		Name: "when", Type: format.Mapping, Example: "when: {read_only: false}",
		Help: "The actions that the policy applies to: " + constraints,
	},
	{
		Name: "require", Type: format.Mapping, Required: true, Example: "require: {review_actor: {type: string}}",
		Help: "What those actions must satisfy: " + constraints,
	},
}
