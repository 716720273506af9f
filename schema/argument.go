package schema

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/python/re"
)

// Type is the type of an argument.
type Type string

// The types of argument, with the Go type of their values.
const (
	String  Type = "string"  // string
	Integer Type = "integer" // int64, or *big.Int beyond its range
	Float   Type = "float"   // float64
	Boolean Type = "boolean" // bool
	List    Type = "list"    // []string
)

// Argument is a value that a user gives when a plan starts.
type Argument struct {
	Name        string
	Type        Type
	Required    bool
	Description string
	// Default is nil, or a value of any [Type]: the loader does not check it against the argument's own type.
	Default           any
	ValidationPattern string
	MinValue          *float64
	MaxValue          *float64
}

// ParseArgument reads the form name:type:required|optional[:description].
func ParseArgument(text string) (Argument, error) {
	parts := strings.SplitN(text, ":", 4)
	if len(parts) < 3 {
		return Argument{}, fmt.Errorf("%s is not name:type:required|optional[:description]", message.Quote(text))
	}
	parts = append(parts, "")
	for i := range parts {
		parts[i] = python.Strip(parts[i])
	}
	name, description := parts[0], parts[3]
	requirement := strings.ToLower(parts[2])
	kind, known := format.ArgumentType.Canonical(parts[1])
	switch {
	case !python.IsIdentifier(name) || utf8.RuneCountInString(name) > format.ArgumentName.MaxLength:
		return Argument{}, fmt.Errorf("the name %s is not a Python identifier of %s",
			message.Quote(name), format.ArgumentName.Limits())
	case !known:
		return Argument{}, fmt.Errorf("the type %s is not %s",
			message.Quote(parts[1]), message.Or(format.ArgumentType.Values()))
	case requirement != "required" && requirement != "optional":
		return Argument{}, fmt.Errorf("%s is not required or optional", message.Quote(parts[2]))
	case utf8.RuneCountInString(description) > format.ArgumentDescription.MaxLength:
		return Argument{}, fmt.Errorf("the description must be %s", format.ArgumentDescription.Limits())
	}
	return Argument{Name: name, Type: Type(kind), Required: requirement == "required", Description: description}, nil
}

// Coerce converts the text of --arg name=text to the argument's type, as Python would.
// Its error is an [*ArgumentError].
func (a Argument) Coerce(text string) (any, error) {
	switch a.Type {
	case Integer:
		if value, ok := python.Int(text); ok && value.IsInt64() {
			return value.Int64(), nil
		} else if ok {
			return value, nil
		}
	case Float:
		if value, ok := python.Float(text); ok {
			return value, nil
		}
	case Boolean:
		switch strings.ToLower(python.Strip(text)) {
		case "true", "1", "yes", "on":
			return true, nil
		case "false", "0", "no", "off":
			return false, nil
		}
		return nil, a.problem(WrongType, "must be true, 1, yes, on, false, 0, no or off, not %s", message.Quote(text))
	case List:
		items := []string{}
		for item := range strings.SplitSeq(text, ",") {
			if item := python.Strip(item); item != "" {
				items = append(items, item)
			}
		}
		return items, nil
	default:
		return text, nil
	}
	return nil, a.wrongType(text)
}

// Validate checks a value against the argument's type, range and pattern. The pattern is
// applied as by Python's re.search, within a fixed number of steps. Its error is an [*ArgumentError].
func (a Argument) Validate(value any) error {
	if problem := a.check(value); problem != nil {
		return problem
	}
	return nil
}

func (a Argument) check(value any) *ArgumentError {
	switch value := value.(type) {
	case string:
		if a.Type == String {
			return a.checkPattern(value)
		}
	case bool:
		if a.Type == Boolean {
			return nil
		}
	case []string:
		if a.Type == List {
			return nil
		}
	case float64:
		if a.Type == Float && math.IsNaN(value) {
			return nil // it is neither below nor above any bound
		} else if a.Type == Float {
			return a.checkRange(big.NewFloat(value), value)
		}
	case int:
		return a.check(int64(value))
	case int64:
		return a.check(big.NewInt(value))
	case *big.Int:
		if value == nil {
			return a.wrongType(nil)
		}
		if a.Type == Integer || a.Type == Float {
			return a.checkRange(new(big.Float).SetInt(value), value)
		}
	}
	return a.wrongType(value)
}

// checkRange compares number exactly with the bounds. The message shows it as value.
func (a Argument) checkRange(number *big.Float, value any) *ArgumentError {
	compare := func(bound *float64) int {
		if bound == nil || math.IsNaN(*bound) {
			return 0
		}
		return number.Cmp(big.NewFloat(*bound))
	}
	switch {
	case compare(a.MinValue) < 0:
		return a.problem(OutOfRange, "must be at least %s, not %s", python.Number(*a.MinValue), describe(value))
	case compare(a.MaxValue) > 0:
		return a.problem(OutOfRange, "must be at most %s, not %s", python.Number(*a.MaxValue), describe(value))
	}
	return nil
}

func (a Argument) checkPattern(value string) *ArgumentError {
	if a.ValidationPattern == "" {
		return nil
	}
	switch matched, err := re.Search(a.ValidationPattern, value); {
	case errors.Is(err, re.ErrTooSlow):
		return a.problem(PatternUnusable, "has a pattern that takes too many steps to match %s", message.Quote(value))
	case err != nil:
		return a.problem(PatternUnusable, "has a pattern that cannot be used: %s", message.Escape(err.Error()))
	case !matched:
		return a.problem(PatternMismatch, "must match %s, and %s does not",
			message.Quote(a.ValidationPattern), message.Quote(value))
	}
	return nil
}

func (a Argument) wrongType(value any) *ArgumentError {
	article := "a"
	if a.Type == Integer {
		article = "an"
	}
	return a.problem(WrongType, "must be %s %s, not %s", article, a.Type, describe(value))
}

func (a Argument) problem(problem Problem, reason string, args ...any) *ArgumentError {
	return &ArgumentError{a.Name, problem, fmt.Sprintf(reason, args...)}
}

// describe words a value for a message.
func describe(value any) string {
	const longestShown = 200 // bits
	switch value := value.(type) {
	case string:
		return "the text " + message.Quote(value)
	case bool:
		return "the boolean " + strconv.FormatBool(value)
	case []string:
		return "a list"
	case *big.Int:
		if value.BitLen() > longestShown {
			return "a number of that size"
		}
		return value.String()
	case float64, nil:
		return message.Brief(python.Str(value))
	}
	return fmt.Sprintf("a %T", value)
}
