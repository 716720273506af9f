package yamltree

import (
	"encoding/base64"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/python"
)

// The plain scalars that YAML 1.1 reads as something other than text, as PyYAML narrows them.
var (
	intForm = lazy.Pattern(`^[-+]?(0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(:[0-5]?\d)*)$`)

	floatForm = lazy.Pattern(`^([-+]?\d[\d_]*(\.[\d_]*([eE][-+]\d+)?|(:[0-5]?\d)+\.[\d_]*)` +
		`|\.\d[\d_]*([eE][-+]\d+)?|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$`)

	timestampForm = lazy.Pattern(`^(\d{4})-(\d\d?)-(\d\d?)` +
		`(?:(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.\d*)?(?:[ \t]*(?:Z|[-+](\d\d?)(?::(\d\d))?))?)?$`)
)

// PlainKind returns what text would load as if it were written without quotes.
// It is Invalid for "=" and "<<", which no value can be.
func PlainKind(text string) Kind {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return Null
	case "yes", "Yes", "YES", "no", "No", "NO", "true", "True", "TRUE",
		"false", "False", "FALSE", "on", "On", "ON", "off", "Off", "OFF":
		return Bool
	case "=", "<<":
		return Invalid
	}
	if first := text[0]; !isDigit(first) && first != '-' && first != '+' && first != '.' {
		return String
	}
	isDecimal := text == "0" || text[0] != '0' && isDigits(text) // the usual number needs no pattern
	switch {
	case isDecimal || intForm().MatchString(text):
		return Int
	case floatForm().MatchString(text):
		return Float
	case len(text) >= len("2000-01-01") && timestampForm().MatchString(text):
		return Timestamp
	}
	return String
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// boolWord reads a word that PyYAML takes for a boolean.
func boolWord(text string) (value, ok bool) {
	switch strings.ToLower(text) {
	case "yes", "true", "on":
		return true, true
	case "no", "false", "off":
		return false, true
	}
	return false, false
}

// cutSign drops underscores and one leading sign.
func cutSign(text string) (digits string, negative bool) {
	text = strings.ReplaceAll(text, "_", "")
	if strings.HasPrefix(text, "+") {
		return text[1:], false
	}
	return strings.CutPrefix(text, "-")
}

// maxSexagesimalParts keeps 1:00:00:… from taking quadratic time. A float overflows sooner.
const maxSexagesimalParts = 2000

// parseInt reads a binary, octal, decimal, hexadecimal or base 60 integer as PyYAML does.
func parseInt(text string) (*big.Int, bool) {
	if small, err := strconv.ParseInt(text, 10, 64); err == nil && text[0] > '0' {
		return big.NewInt(small), true
	}
	digits, negative := cutSign(strings.TrimRight(text, " \n"))
	value := new(big.Int)
	ok := true
	switch {
	case strings.HasPrefix(digits, "0b"):
		_, ok = value.SetString(digits[2:], 2)
	case strings.HasPrefix(digits, "0x"):
		_, ok = value.SetString(digits[2:], 16)
	case strings.HasPrefix(digits, "0"):
		value, ok = parseOctal(strings.TrimPrefix(digits, "0o"))
	default:
		for _, part := range strings.SplitN(digits, ":", maxSexagesimalParts) {
			digit, ok := python.Int(part)
			if !ok {
				return nil, false
			}
			value.Add(value.Mul(value, big.NewInt(60)), digit)
		}
	}
	if ok && negative {
		value.Neg(value)
	}
	return value, ok
}

// parseOctal goes through binary, which math/big reads in linear time.
func parseOctal(digits string) (*big.Int, bool) {
	bits := make([]byte, 0, 3*len(digits))
	for _, digit := range []byte(digits) {
		digit -= '0'
		if digit > 7 {
			return nil, false
		}
		bits = append(bits, '0'+digit>>2, '0'+digit>>1&1, '0'+digit&1)
	}
	return new(big.Int).SetString(string(bits), 2)
}

// parseFloat reads a decimal or base 60 float as PyYAML does.
func parseFloat(text string) (float64, bool) {
	digits, negative := cutSign(strings.ToLower(text))
	value := 0.0
	switch digits {
	case ".inf":
		value = math.Inf(1)
	case ".nan":
		return math.NaN(), true
	default:
		base := 1.0
		for _, part := range slices.Backward(strings.Split(digits, ":")) {
			digit, ok := python.Float(part)
			if !ok || math.IsInf(base, 0) {
				return 0, false
			}
			value += digit * base
			base *= 60
		}
	}
	if negative {
		value = -value
	}
	return value, true
}

// isRealTimestamp reports whether Python's datetime takes the date and time.
func isRealTimestamp(text string) bool {
	match := timestampForm().FindStringSubmatch(strings.TrimSuffix(text, "\n"))
	if match == nil {
		return false
	}
	const year, month, day, hour, minute, second, zoneHours, zoneMinutes = 1, 2, 3, 4, 5, 6, 7, 8
	part := func(group int) int {
		number, _ := strconv.Atoi(match[group]) // 0 where the part is absent
		return number
	}
	date := time.Date(part(year), time.Month(part(month)), part(day), 0, 0, 0, 0, time.UTC)
	isDate := part(year) > 0 && int(date.Month()) == part(month) && date.Day() == part(day)
	isTime := part(hour) < 24 && part(minute) < 60 && part(second) < 60
	return isDate && isTime && part(zoneHours)*60+part(zoneMinutes) < 24*60
}

// decodeBase64 is as lenient as Python's: it skips foreign characters and stops at the padding.
func decodeBase64(text string) (string, bool) {
	if strings.ContainsFunc(text, func(r rune) bool { return r > 0x7F }) {
		return "", false
	}
	var digits []byte
	pads := 0
	for _, c := range []byte(text) {
		if c == '=' && len(digits)%4 >= 2 {
			pads++
			if len(digits)%4+pads == 4 {
				break
			}
		} else if isAlphanumeric(c) || c == '+' || c == '/' {
			digits = append(digits, c)
			pads = 0
		}
	}
	decoded, err := base64.RawStdEncoding.DecodeString(string(digits))
	return string(decoded), err == nil && (len(digits)+pads)%4 == 0
}
