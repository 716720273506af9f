package discover

// Below returns the files that a walk of the folder at an absolute path meets, judged as
// Within judges them, whatever the working folder is. A link to a file comes after the files.
func (f *Finder) Below(root string) []*File {
	w := walker{Finder: f, top: f.folderAt(RealPath(root))}
	w.walk(root, w.top)
	return append(w.Files, w.links...)
}
