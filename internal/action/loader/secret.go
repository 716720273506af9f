package loader

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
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

// redactedEnv is Env with the values of the secret variables redacted.
func (f *File) redactedEnv(name string) (string, bool) {
	if f.IsSecret(name) {
		return secret.Redacted, true
	}
	return f.Env(name)
}

// hideSecrets takes the secret variables out of a value's Text, once it has its verdict.
func (f *File) hideSecrets(v *Value) {
	text, replacements := substitute(v.Node.Text, f.publicEnv)
	v.Secret = len(replacements) < len(v.replacements)
	if v.Secret && (v.Key.Type != format.Enum || !v.Loads()) { // a valid choice is one of the format's own words
		v.isHidden, v.actual, v.replacements = true, v.Text, replacements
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

// markSecretDefault marks a default that is a password, or a list with a secret item.
func (o *Object) markSecretDefault() {
	if v := o.Field(format.Default); v != nil {
		v.Secret = v.Secret || o.PasswordDefault() != nil || slices.ContainsFunc(v.Items, func(item *Value) bool { return item.Secret })
	}
}

// PasswordDefault returns the default of an argument that is named like a secret, if it is a literal credential.
func (o *Object) PasswordDefault() *Value {
	name, v := o.Field(format.ArgumentName), o.Loaded(format.Default)
	if name == nil || v == nil || !isPassword(name.Text, v.Node) {
		return nil
	}
	return v
}

func isPassword(argument string, value *yamltree.Node) bool {
	return (value.Kind == yamltree.String || value.Kind == yamltree.Int) && secret.IsDefault(argument, strings.TrimSpace(value.Text))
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
				if f.IsSecret(reference.Name) && slices.ContainsFunc(python.Placeholders(value), isUnknown) && !yield(v, reference) {
					return
				}
			}
		}
	}
}

// Mask returns text with credentials, the values of secret variables and password defaults redacted.
// It finds only whole values, so it is a safeguard for text that may repeat one, such as a user's --arg.
func (f *File) Mask(text string) string {
	if f.masker == nil {
		var values []string
		for name, value := range f.options.Env {
			if secret.IsVariable(name) {
				values = append(values, strings.TrimSpace(value))
			}
		}
		for _, argument := range f.Arguments {
			if v := argument.PasswordDefault(); v != nil {
				values = append(values, strings.TrimSpace(v.Node.Text))
			}
		}
		f.masker = secret.NewMasker(values)
	}
	return f.masker(text)
}
