package inputschema

// IsFlag reports whether the keyword's value is true or false.
func (k *Keyword) IsFlag() bool { return k.takes == aFlag }
