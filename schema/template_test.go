package schema

import (
	"errors"
	"slices"
	"testing"
)

func TestRenderDefinitionOfDone(t *testing.T) {
	action := Action{Description: "Not $this", DefinitionOfDone: "${target}% of $files for $$5, $target and $strict"}

	got, err := action.RenderDefinitionOfDone(map[string]any{"target": 80.0, "files": []string{"a"}, "strict": true})
	if got != "80.0% of ['a'] for $5, 80.0 and True" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}

	got, err = action.RenderDefinitionOfDone(map[string]any{"files": ""})
	missing, ok := errors.AsType[*PlaceholderError](err)
	if got != "" || !ok || !slices.Equal(missing.Names, []string{"target", "strict"}) {
		t.Errorf("got %q, %v", got, err)
	}
}
