package secret

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/source"
)

// isOdbcPassword recognises the Pwd of a connection string, given the text before it. Elsewhere it is a folder.
func isOdbcPassword(lead, name string) bool {
	return strings.EqualFold(name, "pwd") && strings.HasSuffix(strings.TrimRight(lead, " "), ";")
}

// passwordBeforeSetting matches a password that another setting of a connection string follows.
// Its group is the value, which there may have spaces.
var passwordBeforeSetting = lazy.Pattern(`(?i)\b(?:pwd|password)=` +
	`("[^"\r\n]*"|[^;"\s]+(?: [^;="'\s]+)*)` +
	`;(?:[a-z]| +(?:uid|user|server|host|data|driver))[\w ]*=`) // after a space, other names may be a shell's

// findInConnectionStrings returns the password in each text like `Pwd=two words;Uid=sa`.
func findInConnectionStrings(text string) (found []Credential) {
	if !strings.Contains(text, ";") || !strings.Contains(text, "=") {
		return nil
	}
	for _, match := range passwordBeforeSetting().FindAllStringSubmatchIndex(text, -1) {
		value := source.Span{Start: match[2], End: match[3]}
		password := strings.Trim(value.In(text), quotes)
		if IsDefault("password", password) && !isReference(before(password, " ")) {
			found = append(found, Credential{Span: value})
		}
	}
	return found
}
