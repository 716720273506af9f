package plan

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/schema"
)

var deploy = &schema.Action{
	Description: "Deploy $service to ${zone} for $$5", DefinitionOfDone: "$replicas run",
	Arguments: []schema.Argument{
		{Name: "service", Type: schema.String, Required: true, Default: "ignored"},
		{Name: "replicas", Type: schema.Integer, Default: int64(2), MaxValue: new(5.0)},
		{Name: "zone", Type: schema.String},
		{Name: "tag", Type: schema.String, ValidationPattern: "("},
	},
}

func TestProblems(t *testing.T) {
	type found struct {
		Kind           Kind
		Subject, Meant string
		At             int
	}
	arg := func(name, value string) Arg {
		return Arg{Name: name, Value: value, NameSpan: source.At(1), ValueSpan: source.At(2)}
	}
	for name, c := range map[string]struct {
		action *schema.Action
		call   Call
		want   []found
	}{
		"complete":       {deploy, Call{Args: []Arg{arg("service", "a"), arg("zone", "b")}}, nil},
		"empty":          {deploy, Call{}, []found{{Missing, "service", "", 0}, {Unfilled, "zone", "", 0}}},
		"open":           {deploy, Call{Open: true}, nil},
		"dynamic":        {deploy, Call{Args: []Arg{{Name: "service", Dynamic: true}, {Name: "zone", Dynamic: true}, {Name: "replicas", Dynamic: true}}}, nil},
		"misspelt":       {deploy, Call{Open: true, Args: []Arg{{Name: "servcie", NameSpan: source.At(1), Dynamic: true}}}, []found{{Unknown, "servcie", "service", 1}}},
		"wrong type":     {deploy, Call{Open: true, Args: []Arg{arg("replicas", "x")}}, []found{{Refused, "replicas", "", 2}}},
		"no value":       {deploy, Call{Open: true, Args: []Arg{{Name: "zone", NoValue: true}}}, []found{{Refused, "zone", "", 0}}},
		"out of range":   {deploy, Call{Open: true, Args: []Arg{arg("replicas", "6")}}, []found{{Refused, "replicas", "", 2}}},
		"no --arg":       {deploy, Call{Open: true, Bare: []Arg{arg("replicas", ""), arg("other", "")}}, []found{{Refused, "replicas", "", 1}}},
		"missing, bare":  {deploy, Call{Args: []Arg{arg("zone", "b")}, Bare: []Arg{arg("service", "")}}, []found{{Missing, "service", "", 0}}},
		"last one wins":  {deploy, Call{Open: true, Args: []Arg{arg("replicas", "6"), arg("replicas", "5")}}, nil},
		"broken pattern": {deploy, Call{Open: true, Args: []Arg{arg("tag", "x")}}, []found{{UnusablePattern, "tag", "", 2}}},
		"archived":       {&schema.Action{State: schema.Archived}, Call{Span: source.At(3)}, []found{{Archived, "", "", 3}}},
		"undeclared":     {&schema.Action{Description: "$pod ${STAGE} $pod"}, Call{Open: true}, []found{{Unfilled, "pod", "", 0}, {UnfilledOrUnset, "STAGE", "", 0}}},
	} {
		var got []found
		for _, problem := range New(c.action, c.call).Problems {
			got = append(got, found{problem.Kind, problem.Subject, problem.Meant, problem.Span.Start})
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestFillAppliesDefaultsAndMarksGaps(t *testing.T) {
	p := New(deploy, Call{Open: true})
	template := deploy.Description + ": " + deploy.DefinitionOfDone
	if got := p.Fill(template, func(name string) string { return "<" + name + ">" }); got != "Deploy <service> to <zone> for $5: 2 run" {
		t.Errorf("got %q", got)
	}
	if got := p.Fill(template, nil); got != "Deploy $service to ${zone} for $5: 2 run" {
		t.Errorf("got %q", got)
	}
}

func TestHelpForARefusedValue(t *testing.T) {
	for want, argument := range map[string]schema.Argument{
		"Use eu, us or ap":                   {Type: schema.String, ValidationPattern: "^(eu|us|ap)$"},
		"Use v1.2 or v2":                     {Type: schema.String, ValidationPattern: `^v1\.2$|^v2$`},
		"Use a value that matches":           {Type: schema.String, ValidationPattern: "^eu|us$"},
		"Use a value that matches (A label)": {Type: schema.String, ValidationPattern: "^[a-z]+$", Description: "A label"},
		"Use true or false":                  {Type: schema.Boolean},
		"Use a value from 1 to 5":            {Type: schema.Integer, MinValue: new(1.0), MaxValue: new(5.0)},
		"Use a value of 10 or more":          {Type: schema.Integer, MinValue: new(10.0)},
		"Use a value of 0.5 or less":         {Type: schema.Float, MaxValue: new(0.5)},
	} {
		argument.Name = "x"
		action := &schema.Action{Arguments: []schema.Argument{argument}}
		problems := New(action, Call{Args: []Arg{{Name: "x", Value: "7"}}}).Problems
		if len(problems) != 1 || problems[0].Help != want {
			t.Errorf("got %+v, want %q", problems, want)
		}
	}
}
