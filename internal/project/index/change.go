package index

// Change ties a file to its earlier version.
type Change struct {
	Before *Facts
	// Removed says that nothing took the earlier version's place. The facts then describe the old file.
	Removed bool
	// Accepted says that the change was declared to be intended.
	Accepted bool
}
