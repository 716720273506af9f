package python

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// Str is str(v), for the types that Repr takes.
func Str(v any) string {
	if s, ok := v.(string); ok {
		return s
	}
	return Repr(v)
}

// Number is Str for a float, without the ".0" of a whole number. It suits a bound that may be an integer's.
func Number(number float64) string { return strings.TrimSuffix(Str(number), ".0") }

// Repr is repr(v) for nil, bool, int, int64, *big.Int, float64, string,
// []string and []any. Any other value is printed as fmt.Sprint prints it.
func Repr(v any) string {
	switch v := v.(type) {
	case nil:
		return "None"
	case bool:
		if v {
			return "True"
		}
		return "False"
	case float64:
		return floatRepr(v)
	case string:
		return stringRepr(v)
	case []string:
		return listRepr(v)
	case []any:
		return listRepr(v)
	default:
		return fmt.Sprint(v)
	}
}

func listRepr[T any](list []T) string {
	items := make([]string, len(list))
	for i, item := range list {
		items[i] = Repr(item)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func floatRepr(f float64) string {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	case size >= 1e16 || size != 0 && size < 1e-4:
		return strconv.FormatFloat(f, 'e', -1, 64)
	case f == math.Trunc(f):
		return strconv.FormatFloat(f, 'f', -1, 64) + ".0"
	default:
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
}

func stringRepr(s string) string {
	quote := '\''
	if strings.Contains(s, `'`) && !strings.Contains(s, `"`) {
		quote = '"'
	}
	out := append(make([]byte, 0, len(s)+2), byte(quote))
	for _, r := range s {
		switch {
		case r == quote || r == '\\':
			out = append(out, '\\', byte(r))
		case r == '\n':
			out = append(out, `\n`...)
		case r == '\r':
			out = append(out, `\r`...)
		case r == '\t':
			out = append(out, `\t`...)
		case unicode.IsPrint(r) && !IsTooNew(r):
			out = append(out, string(r)...)
		case r <= 0xff:
			out = fmt.Appendf(out, `\x%02x`, r)
		case r <= 0xffff:
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = fmt.Appendf(out, `\U%08x`, r)
		}
	}
	return string(append(out, byte(quote)))
}
