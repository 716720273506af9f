package loader

import (
	"iter"
	"slices"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/secret"
)

// IsSecret reports whether a variable is set, and its name or its value says that it is a secret.
func (f *File) IsSecret(name string) bool {
	value, isSet := f.Env(name)
	return isSet && (secret.IsVariable(name) || secret.Find(value) != nil)
}

// publicEnv is Env as if the secret variables were not set.
func (f *File) publicEnv(name string) (string, bool) {
	if f.IsSecret(name) {
		return "", false
	}
	return f.Env(name)
}

// redactedEnv is Env with the values of the secret variables redacted, also where another variable repeats one.
func (f *File) redactedEnv(name string) (string, bool) {
	if f.IsSecret(name) {
		return secret.Redacted, true
	}
	value, isSet := f.Env(name)
	return f.Mask(value), isSet
}

// hideSecrets takes the secret variables out of a value's Text, once it has its verdict.
func (f *File) hideSecrets(v *Value) {
	text, replacements := substitute(v.Node.Text, f.publicEnv)
	v.Secret = len(replacements) < len(v.replacements)
	isChoice := v.Key.Type == format.Enum && v.Loads() // one of the format's own words, so no secret
	if v.Secret && !isChoice {
		v.isHidden = true
		v.actual = v.Text
		v.replacements = replacements
		v.setText(text)
	}
}

// actualText returns the text that the value really loads as.
func (v *Value) actualText() string {
	if v.isHidden {
		return v.actual
	}
	return v.Text
}

// Length returns the number of characters that the value loads with.
func (v *Value) Length() int { return utf8.RuneCountInString(v.actualText()) }

// markSecretDefault marks an argument's default if it is a password, or a list with a secret item.
func (f *File) markSecretDefault(argument *Object) {
	v := argument.Field(format.Default)
	if v == nil {
		return
	}
	name := argument.Field(format.ArgumentName)
	isNamedSecret := name != nil && secret.IsArgument(name.Text)
	for _, part := range append([]*Value{v}, v.Items...) {
		// Searching the file takes time, and only a name or an alias can make a default a password.
		if (isNamedSecret || part.Node.Target().Shared) && f.IsPassword(part.Node) {
			part.Secret = true
		}
		v.Secret = v.Secret || part.Secret
	}
}

// SecretsWithPlaceholders yields each secret variable in a template whose value has a $name that no
// argument fills in, so that rendering fails. The spans are in the node's text.
func (f *File) SecretsWithPlaceholders() iter.Seq2[*Value, Reference] {
	isUnknown := func(p python.Placeholder) bool { return f.Argument(p.Name) == nil }
	return func(yield func(*Value, Reference) bool) {
		for v := range f.Templates() {
			if !v.Secret {
				continue
			}
			for reference := range References(v.Node.Text) {
				value, _ := f.Env(reference.Name)
				fails := f.IsSecret(reference.Name) && slices.ContainsFunc(python.Placeholders(value), isUnknown)
				if fails && !yield(v, reference) {
					return
				}
			}
		}
	}
}
