package secret

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/spelling"
)

// The words by which a name is judged.
var (
	// secretEndings with no underscore count even at the end of a longer word, as in GHTOKEN.
	secretEndings = []string{
		"TOKEN", "SECRET", "PASSWORD", "PASSWD", "PASSPHRASE", "APIKEY", "SECRETKEY", "CREDENTIALS", "CREDENTIAL",
		"PRIVATEKEY", "SSHKEY", "JWTKEY",
		"_KEY", "_PAT", "_PASS", "_PWD", "_PW", "SECRET_KEY_BASE",
	}
	// certainEndings are those of the names that hold nothing but credentials.
	certainEndings = strings.Fields(`PASSWORD PASSWD PASSPHRASE APIKEY API_KEY API_TOKEN API_SECRET
		ACCESS_KEY ACCESS_TOKEN AUTH_TOKEN CLIENT_SECRET SECRET_KEY DB_PASS DB_PWD`)
	// qualifiers may follow one of the certainEndings, as in DB_PASSWORD_PROD.
	qualifiers = strings.Fields("PROD PRODUCTION STAGING DEV OLD NEW B64 BASE64")
	// harmless lists, for a word with several meanings, the words before it that make it no secret, as in SORT_KEY.
	harmless = map[string]string{
		"KEY": `PUBLIC CACHE SORT PARTITION PRIMARY FOREIGN ISSUE TICKET PROJECT GROUP JOIN MERGE LOOKUP
			UNIQUE INDEX ROW SHARD OBJECT CONFIG LABEL TAG FIELD TRANSLATION IDEMPOTENCY
			EPIC I18N PUBLISHABLE CITATION CITE BIBTEX`,
		"TOKEN": "STOP START END PAD EOS BOS PAGE MAX MIN PER",
		"PASS":  "FIRST SECOND LAST FINAL SINGLE MUST",
	}
)

// IsVariable reports whether an environment variable's name says that it holds a secret.
func IsVariable(name string) bool {
	name = strings.ToUpper(strings.TrimLeft(name, "_"))
	if !hasEnding(name, secretEndings) {
		return isQualified(name)
	}
	rest, last := cutLastWord(name)
	_, previous := cutLastWord(rest)
	return !slices.Contains(strings.Fields(harmless[last]), previous)
}

// IsArgument is IsVariable for the name of an argument or a key, which may be in camelCase, have hyphens or be plural.
func IsArgument(name string) bool {
	return mayBeSecret(name) && IsVariable(asVariable(name)) || IsPlural(name) || isQualified(name)
}

// authorization is the name of an HTTP header, and also an ordinary word.
const authorization = "Authorization"

// schemes are the words that stand before the credential in that header.
var schemes = []string{"bearer", "basic", "token", "apikey"}

// IsAuthorization reports whether a key and its value are that header with a credential, such as "Bearer abc".
func IsAuthorization(key, value string) bool {
	if !strings.EqualFold(key, authorization) {
		return false
	}
	scheme, credential, hasScheme := strings.Cut(value, " ")
	if !hasScheme {
		return IsCredential("token", value)
	}
	isScheme := slices.Contains(schemes, strings.ToLower(scheme))
	return isScheme && !strings.Contains(credential, " ") && IsDefault("token", credential)
}

// isQualified reports whether a name is a secret's beyond doubt, but for a last word such as PROD or 2.
func isQualified(name string) bool {
	rest := strings.TrimRight(withoutQualifier(name), "_-")
	return len(rest) < len(name) && mayBeSecret(rest) && hasEnding(asVariable(rest), certainEndings)
}

func withoutQualifier(name string) string {
	for _, qualifier := range qualifiers {
		if cut := len(name) - len(qualifier); cut > 0 && strings.EqualFold(name[cut:], qualifier) {
			return name[:cut]
		}
	}
	return strings.TrimRight(name, "0123456789")
}

func isDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

// IsPlural reports whether a name is that of several secrets beyond doubt, as api_keys and credentials are.
func IsPlural(name string) bool {
	singular := withoutPlural(name)
	if singular == name || !mayBeSecret(singular) {
		return false
	}
	singular = asVariable(singular)
	if slices.Contains([]string{"MAX", "MIN", "NUM"}, before(singular, "_")) {
		return false
	}
	return hasEnding(singular, certainEndings) || strings.HasSuffix(singular, "CREDENTIAL")
}

func withoutPlural(name string) string {
	if strings.HasSuffix(name, "S") {
		return strings.TrimSuffix(name, "S")
	}
	return strings.TrimSuffix(name, "s")
}

// isMisspelt reports whether a name ends one keystroke away from a secret's, as db_pasword does.
func isMisspelt(name string) bool {
	_, last := cutLastWord(asVariable(name))
	isNear := func(word string) bool { return spelling.Distance([]rune(last), []rune(word)) == 1 }
	isOtherWord := strings.HasSuffix(last, "S") || last == "TAKEN"
	return !isOtherWord && slices.ContainsFunc([]string{"PASSWORD", "SECRET", "TOKEN"}, isNear)
}

// MayHaveName reports whether a secret's name may stand in a text, which is quicker to see than where it does.
func MayHaveName(text string) bool {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(words, func(word string) bool {
		isSecret := mayBeSecret(word) || mayBeSecret(withoutPlural(word)) || isQualified(word)
		return isSecret || strings.EqualFold(word, authorization)
	})
}

// mayBeSecret is a quick test that nearly every name fails.
func mayBeSecret(name string) bool {
	return len(name) >= tailLength && secretTails[strings.ToLower(tail(name))]
}

// tailLength is that of the shortest word in secretEndings.
const tailLength = len("KEY")

func tail(name string) string { return name[len(name)-tailLength:] }

// secretTails has the tail of each of the secretEndings, in lower case.
var secretTails = func() map[string]bool {
	tails := map[string]bool{}
	for _, ending := range secretEndings {
		tails[strings.ToLower(tail(ending))] = true
	}
	return tails
}()

// IsDefault reports whether a value must not be printed, as the default or any other value of that name.
// The name decides. Only a value that plainly stands for another, such as ${VAR} or changeme, is shown.
func IsDefault(name, value string) bool {
	isCount := len(value) < shortestCredential && isDigits(value) && IsPlural(name)
	return IsArgument(name) && !isCount && !isReference(value) && !isSample(value)
}

// IsLiteral is IsDefault for a value that nothing will expand, so that it may only look like $NAME or <sample>.
func IsLiteral(name, value string) bool {
	return IsDefault(name, value) || IsDefault(name, strings.Trim(value, "${}<>[]()"))
}

const shortestCredential = 4

// IsCredential narrows IsDefault to the values that are likely to be credentials.
func IsCredential(name, value string) bool {
	if len(value) < shortestCredential || !IsArgument(name) || isStandIn(value) {
		return false
	}
	name = asVariable(name)
	isKeyFile := strings.Contains(name+"_", "KEY_") && hasEnding(value, fileEndings)
	if isLocation(value) || isKeyFile {
		return false
	}
	isWord := !strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLower(r) })
	isSetting := isWord && slices.Contains(settingVerbs, before(name, "_"))
	if hasEnding(name, certainEndings) && !isSetting {
		return true
	}
	// A report_key or a tls_secret is often an ordinary word or name.
	isDottedKey := strings.HasSuffix(name, "_KEY") && dottedName().MatchString(value)
	if isDottedKey || hyphenatedName().MatchString(value) {
		return false
	}
	shortestRandom := 8
	if name == "TOKEN" || name == "SECRET" {
		shortestRandom = 6
	}
	return slices.ContainsFunc(strings.FieldsFunc(value, isSeparator), func(word string) bool {
		isMixed := strings.ContainsAny(word, "0123456789") && strings.ContainsFunc(word, unicode.IsLetter)
		return len(word) >= shortestRandom && isMixed
	})
}

// hyphenatedName matches the name of a Kubernetes secret, such as oauth2proxy-tls, or a ticket's ID.
var hyphenatedName = lazy.Pattern(`^(?:[a-z]*\d*[a-z]*-)+(?:tls|certs?|creds|credentials)$|^[A-Z]+\d{0,2}-\d+$`)

// dottedName matches a topic or a setting, such as orders.created.v1.
var dottedName = lazy.Pattern(`^[a-z]+(?:\.(?:[a-z]+|v?\d{1,3}))+$`)

// settingVerbs start the names that say what to do about a secret, as rotate_api_key does.
var settingVerbs = strings.Fields("ROTATE REQUIRE GENERATE HIDE MASK")

// isLocation reports whether a value says where a secret is kept: a path, an address, or an ID in a vault.
func isLocation(value string) bool {
	scheme, _, hasScheme := strings.Cut(value, ":")
	isInVault := hasScheme && slices.Contains([]string{"arn", "vault", "env"}, scheme)
	isAlias := strings.HasPrefix(value, "alias/") // of a key in AWS
	isRooted := strings.Contains(value, "://") || strings.ContainsAny(value[:1], "/~.")
	mayBeLogin := strings.Count(value, "/") == 1 && !strings.Contains(value, ".") // such as scott/tiger
	isPath := isRooted || plainPath().MatchString(value) && !mayBeLogin
	return isInVault || isAlias || isPath
}

// fileEndings are those of the files that a name such as ssh_key or s3_key may stand for.
var fileEndings = strings.Fields(".pub .pem .key .crt .p12 .json .yaml .csv .txt .parquet .gz .zip")

// plainPath matches a relative path of lower-case words and numbers, which no random text is.
var plainPath = lazy.Pattern(`^[a-z]+(?:[_.-](?:[a-z]+|\d+))*/(?:[a-z]+\d*|\d+)(?:[/_.-](?:[a-z]+\d*|\d+))*$`)

func hasEnding(name string, endings []string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

func cutLastWord(name string) (rest, last string) {
	underscore := strings.LastIndexByte(name, '_')
	return name[:max(underscore, 0)], name[underscore+1:]
}

// asVariable spells an argument's name as a variable's: secretKey and secret-key are SECRET_KEY.
func asVariable(name string) string {
	var out strings.Builder
	previous := ' '
	for _, r := range strings.ReplaceAll(name, "-", "_") {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToUpper(r))
		previous = r
	}
	return out.String()
}

// isStandIn reports whether a password may be a sample or a variable, so that a warning could be false.
func isStandIn(password string) bool {
	isCutShort := hasEnding(password, []string{"...", "…", "xxxx", "XXXX"}) // as in sk-...
	if isSample(password) || isCutShort || strings.Trim(password, "*xX.…") == "" {
		return true
	}
	isBracketed := strings.ContainsAny(password[:1], "{<[(") && strings.ContainsAny(password, "}>])")
	return isBracketed || strings.ContainsAny(password[:1], "$%") || strings.Contains(password, "${")
}

// isReference reports whether value is $NAME, ${NAME}, $(command) or ${{ expression }}.
func isReference(value string) bool {
	rest := strings.TrimLeft(value, "$")
	if rest == value {
		return false
	}
	name := strings.Trim(rest, "{}")
	return firstName(name) == name || strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "{{")
}

// isSample reports whether value is blank, redacted or a wildcard, or is written like <password>, DB_PASSWORD
// or your-api-key.
func isSample(value string) bool {
	if strings.Trim(value, "*.… ") == "" || slices.Contains(typeNames, value) || isWildcard(value) {
		return true
	}
	words := strings.FieldsFunc(strings.ToLower(value), isSeparator)
	isBracketed := strings.ContainsAny(value[:1], "{<[(") && strings.ContainsAny(value[len(value)-1:], "}>])")
	isVariableName := len(words) > 1 && value == strings.ToUpper(value) && IsVariable(value)
	isAdvice := slices.Contains(words, "your") || slices.Contains(words, "example")
	return isBracketed || isVariableName || isAdvice || !slices.ContainsFunc(words, isOwnWord)
}

// wildcard matches a regular expression that spells out no character, such as \w+ or [a-f0-9]{8}$.
var wildcard = lazy.Pattern(`^(?:(?:\.|\\+[wSd]|\[[^\]]+\])(?:[+*]|\{\d+,?\d*\})\??)+\$?$`)

func isWildcard(value string) bool {
	return strings.ContainsAny(value[:1], `.\[`) && wildcard().MatchString(value)
}

// typeNames are what people write in place of a property's schema.
var typeNames = []string{"string", "integer", "number", "boolean"}

// sampleWords are what samples are made of, and the settings that a name such as use_token or id-token has.
var sampleWords = strings.Fields(`password passwd pass pwd pw p secret token key api apikey access auth db user here
	change changeme changeit replace me none null unset not set todo redacted placeholder dummy test bar value
	true false read write always never auto generate prompt from env
	passwort kennwort motdepasse contraseña senha パスワード 密码`)

// isOwnWord reports whether a word is none of the sampleWords, even without a "my" or "your" before it.
func isOwnWord(word string) bool {
	word = strings.TrimPrefix(strings.TrimPrefix(word, "your"), "my")
	return word != "" && !slices.Contains(sampleWords, word)
}

func isSeparator(r rune) bool { return r == '-' || r == '_' || r == ' ' }
