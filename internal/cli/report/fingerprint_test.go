package report

import (
	"slices"
	"strings"
	"testing"
)

func fingerprintsOf(t *testing.T, texts ...string) (fingerprints []string) {
	t.Helper()
	for _, result := range sarifOf(t, runOver(texts...)).Results {
		fingerprints = append(fingerprints, result.PartialFingerprints.PrimaryLocationLineHash)
	}
	if len(fingerprints) == 0 {
		t.Fatalf("nothing was found in %q", texts)
	}
	return fingerprints
}

func TestFingerprintsSurvive(t *testing.T) {
	text := completed("readOnly: true\nstate: available\nstate: archived\ninvariants:\n- Use " + sampleToken + "\n")
	for change, texts := range map[string][2]string{
		"lines inserted everywhere": {text, "# new\n" + strings.ReplaceAll(text, "\n", "\n# new\n")},
		"other line ends":           {text, strings.ReplaceAll(text, "\n", "\r\n")},
		"indentation":               {text, strings.ReplaceAll(text, "\n- ", "\n  - ")},
		"another credential":        {text, strings.ReplaceAll(text, sampleToken, strings.ToLower(sampleToken))},
		"a comment in a bare file":  {"", "# new\n"},
	} {
		if before, after := fingerprintsOf(t, texts[0]), fingerprintsOf(t, texts[1]); !slices.Equal(before, after) {
			t.Errorf("with %s, %v became %v", change, before, after)
		}
	}
}

func TestFingerprintsSurviveTheFixOfANeighbour(t *testing.T) {
	before, after := fingerprintsOf(t, "name: local/a\n"), fingerprintsOf(t, "name: local/a\ndescription: A\n")
	if !slices.Equal(before[1:], after) {
		t.Errorf("%v became %v", before, after)
	}
}

func TestFingerprintsDifferForEqualLinesAndFiles(t *testing.T) {
	text := completed("arguments:\n- name: a\n  type: integer\n  minValue: 1\n- name: b\n  type: integer\n  minValue: 1\n")
	fingerprints := fingerprintsOf(t, text, text)
	if distinct := slices.Compact(slices.Sorted(slices.Values(fingerprints))); len(distinct) != 4 {
		t.Errorf("want 4 distinct fingerprints, got %v", fingerprints)
	}
}
