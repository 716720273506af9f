package loader

// MeansTrue reports whether text loads as true where a boolean is wanted.
func MeansTrue(text string) bool {
	value, _ := laxBool(text)
	return value
}
