package inputschema_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/inputschema/validate"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

func TestValidationAgreesWithTheWholeSchemaCompiled(t *testing.T) {
	const address = "actionlint:///whole"
	for _, draft := range inputschema.AllDrafts {
		randomSchema, randomInstance := inputschema.RandomJSON(draft)
		verdicts := map[bool]int{}
		for range 300 {
			text, compiler := randomSchema(), draft.NewCompiler()
			if err := compiler.AddResource(address, strings.NewReader(text)); err != nil {
				t.Fatal(err)
			}
			whole, refusal := compiler.Compile(address)
			for i := 0; refusal == nil && i < 5; i++ {
				instance := randomInstance()
				var data any
				if err := json.Unmarshal([]byte(instance), &data); err != nil {
					t.Fatal(err)
				}
				want := whole.Validate(data)
				schema, node := inputschema.Read(yamltree.Parse(text).Root, nil, nil), yamltree.ParseJSON(instance).Root
				if fits, _ := validate.New(schema).Fits(schema.Root, node); fits != (want == nil) || validate.Must(schema, schema.Root) == "must " {
					t.Fatalf("%s\non %s\nFits says %v, and the library %v", text, instance, fits, want)
				}
				problems, err := validate.Inputs(schema, node)
				if err != nil || (problems == nil) != (want == nil) {
					t.Fatalf("%s\non %s\nwe say %v, %v; the library says %v", text, instance, problems, err, want)
				}
				verdicts[want == nil]++
			}
		}
		if min(verdicts[true], verdicts[false]) < 50 {
			t.Errorf("%s: the verdicts are %v, which tests too little", draft.URL(), verdicts)
		}
	}
}

// TestOddValues puts what JSON lacks under each keyword. A schema with no problem must then give a verdict.
func TestOddValues(t *testing.T) {
	odd := []string{
		".nan", ".inf", "-.inf", "1.0e+308", "-0.0", strings.Repeat("9", 2000), "2024-01-01", "!!binary /w==", "!!set {a, 1}",
		"!!omap [a: 1]", "{1: a, ~: b, 1.5: c, 2024-01-01: d}", "[.nan, .inf, ~, on]", `"\ud800"`, `{"\ud800": {}, "": false}`, "''",
	}
	for _, draft := range inputschema.AllDrafts {
		for _, keyword := range inputschema.AllKeywords {
			for i, value := range odd {
				text := fmt.Sprintf("{$schema: '%s', %s: %s}", draft.URL(), keyword.Name, value)
				doc := yamltree.Parse(text)
				isSound := len(inputschema.Read(doc.Root, nil, nil).Problems) == 0 && !strings.Contains(value, ", on]")
				for _, instance := range []string{value, odd[(i+1)%len(odd)]} {
					_, err := validate.Inputs(inputschema.Read(doc.Root, nil, nil), yamltree.Parse(instance).Root)
					if err != nil && isSound && !strings.Contains(err.Error(), "needs the document") {
						t.Errorf("%.100s has no problem, but Validate says: %v", text, err)
					}
				}
			}
		}
	}
}
