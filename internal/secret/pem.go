package secret

import (
	"slices"
	"strings"
)

const pemStart = "-----BEGIN "

// privateKeyLength measures a PEM block, to its END line or the end of its base64.
func privateKeyLength(text string) int {
	const dashes, longestLabel, shortestLine = "-----", 40, 20
	rest, ok := strings.CutPrefix(text, pemStart)
	if !ok {
		return 0
	}
	label, _, ok := strings.Cut(rest[:min(len(rest), longestLabel)], dashes)
	if !ok || !strings.Contains(label, "PRIVATE KEY") {
		return 0
	}
	start := len(pemStart) + len(label) + len(dashes)
	body, after, _ := strings.Cut(text[start:], dashes)
	footer := "END " + label + dashes
	end := start + len(body) + len(dashes) + len(footer)
	if !strings.HasPrefix(after, footer) {
		body = strings.TrimRight(body[:base64End(body)], " \t\r\n")
		end = start + len(body)
	}
	if !slices.ContainsFunc(strings.Fields(body), func(word string) bool { return len(word) >= shortestLine }) {
		return 0 // prose that only names the header
	}
	return end
}

// base64End returns where the body of a key with no END line stops. An encrypted key or a PGP key has headers first.
func base64End(body string) int {
	for at := 0; at < len(body); at++ {
		if strings.HasPrefix(body[at:], "Proc-Type: ") || strings.HasPrefix(body[at:], "DEK-Info: ") {
			at += strings.IndexByte(body[at:], ' ')
			for at+1 < len(body) && (isToken(body[at+1]) || body[at+1] == ',') {
				at++
			}
		} else if strings.HasPrefix(body[at:], "Version: ") || strings.HasPrefix(body[at:], "Comment: ") {
			at += len(before(body[at:], "\\\r\n"))
		} else if !isAlphanumeric(body[at]) && strings.IndexByte("+/=\\ \t\r\n", body[at]) < 0 {
			return at
		}
	}
	return len(body)
}
