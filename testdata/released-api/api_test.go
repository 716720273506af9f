// Package released uses every exported name of the released Go API, in each way that a later
// change could break. It only has to compile. Add to it at a release, and never change a line.
package released

import (
	"context"

	"github.com/cleveragents/actionlint"
	"github.com/cleveragents/actionlint/schema"
)

// is requires the exact type of a field, through a pointer to it.
func is[T any](*T) {}

// canCompare requires a type that works with == and as a map key.
func canCompare[T comparable]() {}

var (
	_ func([]byte, map[string]string) (*schema.Action, error)                               = actionlint.Load
	_ func(string, map[string]string) (*schema.Action, error)                               = actionlint.LoadFile
	_ func(actionlint.Options) (*actionlint.Linter, error)                                  = actionlint.New
	_ func(*actionlint.Linter, string, []byte) ([]actionlint.Diagnostic, error)             = (*actionlint.Linter).Lint
	_ func(*actionlint.Linter, context.Context, ...string) ([]actionlint.Diagnostic, error) = (*actionlint.Linter).LintPaths
	_ func(actionlint.Diagnostic) string                                                    = actionlint.Diagnostic.String
	_ func(*actionlint.LoadError) string                                                    = (*actionlint.LoadError).Error
	_ func(*actionlint.Pass, string, ...any)                                                = (*actionlint.Pass).Report

	_ func(string, map[string]any) (string, error)                 = schema.Render
	_ func(string) (schema.Argument, error)                        = schema.ParseArgument
	_ func(*schema.Action) []schema.Argument                       = (*schema.Action).OptionalArguments
	_ func(*schema.Action) []schema.Argument                       = (*schema.Action).RequiredArguments
	_ func(*schema.Action, map[string]any) (string, error)         = (*schema.Action).RenderDefinitionOfDone
	_ func(*schema.Action, map[string]any) (string, error)         = (*schema.Action).RenderDescription
	_ func(*schema.Action, map[string]any) []*schema.ArgumentError = (*schema.Action).ValidateArguments
	_ func(schema.Argument, string) (any, error)                   = schema.Argument.Coerce
	_ func(schema.Argument, any) error                             = schema.Argument.Validate
	_ func(*schema.ArgumentError) string                           = (*schema.ArgumentError).Error
	_ func(*schema.PlaceholderError) string                        = (*schema.PlaceholderError).Error
	_ func(schema.Name) string                                     = schema.Name.String
)

// constant requires a constant's type. A map literal with a repeated constant key does not
// compile, so each literal below requires that its condition, a constant's value, is true.
func constant[T any](*T, ...T) {}

func _() {
	constant(new(actionlint.Severity), actionlint.Error, actionlint.Warning, actionlint.Info)
	_ = map[bool]int{false: 0, actionlint.Error == "error": 1}
	_ = map[bool]int{false: 0, actionlint.Warning == "warning": 1}
	_ = map[bool]int{false: 0, actionlint.Info == "info": 1}
	_ = (*string)(new(actionlint.Severity))
	constant(new(schema.State), schema.Available, schema.Archived)
	_ = map[bool]int{false: 0, schema.Available == "available": 1}
	_ = map[bool]int{false: 0, schema.Archived == "archived": 1}
	_ = (*string)(new(schema.State))
	constant(new(schema.Type), schema.String, schema.Integer, schema.Float, schema.Boolean, schema.List)
	_ = map[bool]int{false: 0, schema.String == "string": 1}
	_ = map[bool]int{false: 0, schema.Integer == "integer": 1}
	_ = map[bool]int{false: 0, schema.Float == "float": 1}
	_ = map[bool]int{false: 0, schema.Boolean == "boolean": 1}
	_ = map[bool]int{false: 0, schema.List == "list": 1}
	_ = (*string)(new(schema.Type))
	constant(new(schema.Problem), schema.Missing, schema.Unknown, schema.WrongType, schema.OutOfRange, schema.PatternMismatch, schema.PatternUnusable)
	_ = map[bool]int{false: 0, schema.Missing == 1: 1}
	_ = map[bool]int{false: 0, schema.Unknown == 2: 1}
	_ = map[bool]int{false: 0, schema.WrongType == 3: 1}
	_ = map[bool]int{false: 0, schema.OutOfRange == 4: 1}
	_ = map[bool]int{false: 0, schema.PatternMismatch == 5: 1}
	_ = map[bool]int{false: 0, schema.PatternUnusable == 6: 1}
	_ = (*uint8)(new(schema.Problem))
}

func _(v actionlint.Diagnostic) {
	is[string](&v.File)
	is[string](&v.Rule)
	is[actionlint.Severity](&v.Severity)
	is[string](&v.Message)
	is[actionlint.Range](&v.Range)
	is[[]actionlint.Related](&v.Related)
	is[[]actionlint.Fix](&v.Fixes)
}

func _(v actionlint.Edit) {
	is[actionlint.Range](&v.Range)
	is[string](&v.Text)
	canCompare[actionlint.Edit]()
}

func _(v actionlint.Fix) {
	is[string](&v.Title)
	is[bool](&v.Safe)
	is[[]actionlint.Edit](&v.Edits)
}

func _(_ actionlint.Linter) {
	canCompare[actionlint.Linter]()
}

func _(v actionlint.LoadError) {
	is[[]actionlint.Diagnostic](&v.Diagnostics)
}

func _(v actionlint.Options) {
	is[map[string]string](&v.Env)
	is[string](&v.ConfigFile)
	is[[]actionlint.Rule](&v.Rules)
}

func _(v actionlint.Pass) {
	is[string](&v.File)
	is[*schema.Action](&v.Action)
	canCompare[actionlint.Pass]()
}

func _(v actionlint.Position) {
	is[int](&v.Offset)
	is[int](&v.Line)
	is[int](&v.Column)
	canCompare[actionlint.Position]()
}

func _(v actionlint.Range) {
	is[actionlint.Position](&v.Start)
	is[actionlint.Position](&v.End)
	canCompare[actionlint.Range]()
}

func _(v actionlint.Related) {
	is[string](&v.File)
	is[string](&v.Message)
	is[actionlint.Range](&v.Range)
	canCompare[actionlint.Related]()
}

func _(v actionlint.Rule) {
	is[string](&v.ID)
	is[actionlint.Severity](&v.Severity)
	is[func(*actionlint.Pass)](&v.Check)
}

func _(v schema.Action) {
	is[string](&v.SchemaVersion)
	is[schema.Name](&v.Name)
	is[string](&v.Description)
	is[string](&v.LongDescription)
	is[string](&v.StrategyActor)
	is[string](&v.ExecutionActor)
	is[string](&v.EstimationActor)
	is[string](&v.ReviewActor)
	is[string](&v.ApplyActor)
	is[string](&v.InvariantActor)
	is[string](&v.DefinitionOfDone)
	is[bool](&v.Reusable)
	is[bool](&v.ReadOnly)
	is[schema.State](&v.State)
	is[string](&v.AutomationProfile)
	is[[]schema.Argument](&v.Arguments)
	is[[]string](&v.Invariants)
	is[map[string]any](&v.InputsSchema)
	is[[]string](&v.Tags)
	is[string](&v.CreatedBy)
}

func _(v schema.Argument) {
	is[string](&v.Name)
	is[schema.Type](&v.Type)
	is[bool](&v.Required)
	is[string](&v.Description)
	is[any](&v.Default)
	is[string](&v.ValidationPattern)
	is[*float64](&v.MinValue)
	is[*float64](&v.MaxValue)
	canCompare[schema.Argument]()
}

func _(v schema.ArgumentError) {
	is[string](&v.Argument)
	is[schema.Problem](&v.Problem)
	is[string](&v.Reason)
	canCompare[schema.ArgumentError]()
}

func _(v schema.Name) {
	is[string](&v.Namespace)
	is[string](&v.Name)
	canCompare[schema.Name]()
}

func _(v schema.PlaceholderError) {
	is[[]string](&v.Names)
}
