package python

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxIntDigits is the default of sys.get_int_max_str_digits.
const maxIntDigits = 4300

// Int is int(s). It reports false where Python raises ValueError.
func Int(s string) (*big.Int, bool) {
	number, ok := asciiNumber(s)
	if !ok || len(unsigned(number)) > maxIntDigits {
		return nil, false
	}
	if small, err := strconv.ParseInt(number, 10, 64); err == nil {
		return big.NewInt(small), true
	}
	return new(big.Int).SetString(number, 10)
}

// Float is float(s). It reports false where Python raises ValueError.
func Float(s string) (float64, bool) {
	number, ok := asciiNumber(s)
	// Go also reads hexadecimal floats, but no signed NaN.
	if !ok || strings.ContainsAny(number, "xX") {
		return 0, false
	}
	if strings.EqualFold(unsigned(number), "nan") {
		return math.NaN(), true
	}
	f, err := strconv.ParseFloat(number, 64)
	return f, err == nil || errors.Is(err, strconv.ErrRange)
}

// asciiNumber trims s, rewrites other scripts' digits and drops underscores,
// each of which must stand between two digits.
func asciiNumber(s string) (string, bool) {
	// Unlike str.strip, int and float do not skip \x1c-\x1f.
	s = strings.Map(asciiDigit, strings.TrimSpace(s))
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return "", false
		}
		isBetweenDigits := i > 0 && i+1 < len(s) && isDigit(s[i-1]) && isDigit(s[i+1])
		if s[i] == '_' && !isBetweenDigits {
			return "", false
		}
	}
	return strings.ReplaceAll(s, "_", ""), true
}

// asciiDigit maps a decimal digit of any script to 0-9 and keeps other runes.
func asciiDigit(r rune) rune {
	if r < utf8.RuneSelf || !unicode.IsDigit(r) || IsTooNew(r) {
		return r
	}
	// Unicode encodes digits only in whole runs of 0 to 9.
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}

func unsigned(number string) string {
	if number != "" && (number[0] == '+' || number[0] == '-') {
		return number[1:]
	}
	return number
}
