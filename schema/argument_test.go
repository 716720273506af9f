package schema_test

import (
	"errors"
	"math/big"
	"testing"

	"github.com/cleveragents/actionlint/schema"
)

func TestANilIntegerHasTheWrongType(t *testing.T) {
	err := schema.Argument{Name: "n", Type: schema.Integer}.Validate((*big.Int)(nil))
	if refusal, ok := errors.AsType[*schema.ArgumentError](err); !ok || refusal.Problem != schema.WrongType {
		t.Errorf("got %v", err)
	}
}
