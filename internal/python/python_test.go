package python

import (
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestStrip(t *testing.T) {
	for text, want := range map[string]string{
		"": "", " a b\n": "a b", "\x1c\x1fa\u0085\u00a0\u3000": "a", "\u200ba\ufeff": "\u200ba\ufeff",
	} {
		if got := Strip(text); got != want {
			t.Errorf("Strip(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestIsIdentifier(t *testing.T) {
	for text, want := range map[string]bool{
		"a": true, "_1": true, "class": true, "naïve": true, "名前": true, "a·": true, "℘": true, "a\u0e33": true,
		"": false, "1a": false, "a-b": false, "·a": false, "a²": false, "\u0e33": false, "\u037a": false,
		"a\u200d": false, "a\xff": false, "\U00011f04": false,
	} {
		if got := IsIdentifier(text); got != want {
			t.Errorf("IsIdentifier(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestInt(t *testing.T) {
	longest := strings.Repeat("9", 4300)
	for text, want := range map[string]string{
		"007": "7", " +1_000\n": "1000", "-0": "0", "٤٢": "42", "𝟗": "9", "-" + longest: "-" + longest,
	} {
		if got, ok := Int(text); !ok || got.String() != want {
			t.Errorf("Int(%q) = %v, %v, want %s", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "-", "+-1", "- 1", "1.0", "1e3", "0x1", "_1", "1_", "1__0", "²", "\x1c1", "0" + longest} {
		if got, ok := Int(text); ok {
			t.Errorf("Int(%q) = %v, want a refusal", text, got)
		}
	}
}

func TestFloat(t *testing.T) {
	for text, want := range map[string]float64{
		"1": 1, " .5 ": 0.5, "5.": 5, "1_0.2_5e0_1": 102.5, "٣.٥": 3.5, "1e-999": 0,
		"1e999": math.Inf(1), "-Infinity": math.Inf(-1), "-NaN": math.NaN(),
	} {
		if got, ok := Float(text); !ok || got != want && (!math.IsNaN(got) || !math.IsNaN(want)) {
			t.Errorf("Float(%q) = %v, %v, want %v", text, got, ok, want)
		}
	}
	for _, text := range []string{"", ".", "1e", "1_.5", "1,5", "0x1p2", "infinit", "--nan"} {
		if got, ok := Float(text); ok {
			t.Errorf("Float(%q) = %v, want a refusal", text, got)
		}
	}
}

func TestStrAndRepr(t *testing.T) {
	for _, c := range []struct {
		value any
		repr  string
	}{
		{nil, "None"}, {true, "True"}, {false, "False"}, {-3, "-3"}, {int64(4), "4"},
		{new(big.Int).Lsh(big.NewInt(1), 64), "18446744073709551616"},
		{2.0, "2.0"}, {1e15, "1000000000000000.0"}, {1e16, "1e+16"}, {0.0001, "0.0001"}, {0.00001, "1e-05"},
		{math.Copysign(0, -1), "-0.0"}, {math.Inf(1), "inf"}, {math.Inf(-1), "-inf"}, {math.NaN(), "nan"},
		{"é", "'é'"}, {"it's", `"it's"`}, {`'"`, `'\'"'`},
		{"\\\n\r\t\x00\u00a0\u2028\U0001fae8", `'\\\n\r\t\x00\xa0\u2028\U0001fae8'`},
		{[]string{"a", "b"}, "['a', 'b']"}, {[]any{1, nil, []any{}}, "[1, None, []]"},
	} {
		if got := Repr(c.value); got != c.repr {
			t.Errorf("Repr(%#v) = %s, want %s", c.value, got, c.repr)
		}
		want := c.repr
		if text, ok := c.value.(string); ok {
			want = text
		}
		if got := Str(c.value); got != want {
			t.Errorf("Str(%#v) = %s, want %s", c.value, got, want)
		}
	}
}

func TestPlaceholders(t *testing.T) {
	for text, want := range map[string][]Placeholder{
		"é $a_1${b}": {{3, 7, "a_1", false}, {7, 11, "b", true}},
		"$$$a":       {{2, 4, "a", false}},
		"${a $bé":    {{4, 6, "b", false}},
	} {
		if diff := cmp.Diff(want, Placeholders(text)); diff != "" {
			t.Errorf("Placeholders(%q) (-want +got):\n%s", text, diff)
		}
	}
}

func TestNoPlaceholdersNoAllocation(t *testing.T) {
	allocations := testing.AllocsPerRun(10, func() {
		if got := Placeholders("$$a $1 ${} ${a b} $é $"); got != nil {
			t.Errorf("got %v, want none", got)
		}
	})
	if allocations != 0 {
		t.Errorf("got %v allocations, want none", allocations)
	}
}

func TestSafeSubstitute(t *testing.T) {
	lookup := lookupIn(map[string]string{"a": "$$b", "empty": ""})
	for text, want := range map[string]string{
		"$a ${a}x": "$$b $$bx", "$$a $$$a": "$a $$$b", "$other ${other} ${a $": "$other ${other} ${a $", "$empty$$": "$",
	} {
		if got := SafeSubstitute(text, lookup); got != want {
			t.Errorf("SafeSubstitute(%q) = %q, want %q", text, got, want)
		}
	}
}

func lookupIn(values map[string]string) func(string) (string, bool) {
	return func(name string) (string, bool) {
		value, ok := values[name]
		return value, ok
	}
}
