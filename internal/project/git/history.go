package git

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
)

// ErrNoCommit is the error of a repository that has no history yet.
var ErrNoCommit = errors.New("the repository has no commit yet")

const deepen = "Run 'git fetch --unshallow', or set 'fetch-depth: 0' for actions/checkout or 'GIT_DEPTH: 0' in GitLab CI"

// MergeBase returns the commit at which HEAD left ref. Its errors say how to get that commit.
func (r Repository) MergeBase(ref string) (string, error) {
	if _, err := r.commit("HEAD"); errors.Is(err, errNo) {
		return "", ErrNoCommit
	} else if err != nil {
		return "", err
	}
	commit, err := r.commit(ref)
	if errors.Is(err, errNo) {
		return "", r.unknownRef(ref)
	} else if err != nil {
		return "", err
	}
	heads := []string{"merge-base", commit, "HEAD"}
	if merging, err := r.commit("MERGE_HEAD"); err == nil { // the working tree already has what the merge brings
		heads = append(heads, merging)
	}
	base, err := r.run("", heads...)
	switch {
	case !errors.Is(err, errNo):
		return strings.TrimSpace(base), err
	case r.isShallow():
		return "", fmt.Errorf("this shallow clone lacks the commit at which HEAD left %s. %s", ref, deepen)
	}
	return "", fmt.Errorf("HEAD and %s have no commit in common. Name the branch that this one started from", ref)
}

func (r Repository) commit(ref string) (string, error) {
	id, err := r.run("", "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	return strings.TrimSpace(id), err
}

func (r Repository) unknownRef(ref string) error {
	help := "Check its spelling, or run 'git fetch'"
	if branch, isRemote := strings.CutPrefix(ref, "origin/"); isRemote {
		help = fmt.Sprintf("Check its spelling, or run 'git fetch origin %s:refs/remotes/%s'", branch, ref)
	}
	if r.isShallow() {
		help += ". This clone is shallow, so it needs more history too. " + deepen
	}
	return fmt.Errorf("git knows no commit called '%s'. %s", ref, help)
}

func (r Repository) isShallow() bool {
	answer, _ := r.run("", "rev-parse", "--is-shallow-repository")
	return strings.TrimSpace(answer) == "true"
}

// Trailers returns the values of a trailer in the commits since base. strays are the commits with
// a line that starts like it, and that git does not take for a trailer.
func (r Repository) Trailers(key, base string) (values, strays []string, err error) {
	output, err := r.run("", "log", "--no-show-signature", "--format=%h%x00%(trailers:key="+key+",valueonly,unfold)%x00%B%x00", base+"..HEAD", "--")
	for records := strings.Split(output, "\x00"); len(records) >= 3; records = records[3:] {
		found := strings.FieldsFunc(records[1], func(r rune) bool { return r == '\n' })
		values = append(values, found...)
		if strings.Count(strings.ToLower("\n"+records[2]), strings.ToLower("\n"+key+":")) > len(found) {
			strays = append(strays, strings.TrimSpace(records[0]))
		}
	}
	return values, strays, err
}

// Difference is a path at which the working tree may differ from a commit.
type Difference struct {
	Path string
	// Blob identifies the file's text at the commit. It is empty if no regular file was there.
	Blob        string
	IsSubmodule bool
	// IsLeftOut says that git has the file, and a sparse checkout leaves it out of the working tree.
	IsLeftOut bool
}

// Differences compares the working tree with a commit, untracked files included. It may list a
// file that was only touched, since telling for certain would rewrite git's index.
func (r Repository) Differences(commit string) ([]Difference, error) {
	output, err := r.run("", "diff-index", "-z", "--raw", "--no-renames", "--ignore-submodules=dirty", commit, "--")
	if err != nil {
		return nil, err
	}
	var differences []Difference
	for records := fields(output); len(records) >= 2; records = records[2:] {
		header := strings.Fields(records[0]) // :OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS
		difference := Difference{Path: r.absolute(records[1]), IsSubmodule: header[0] == ":160000"}
		if strings.HasPrefix(header[0], ":100") {
			difference.Blob = header[2]
		}
		if _, err := os.Lstat(difference.Path); err != nil && header[4] != "D" {
			difference.IsLeftOut = true
		}
		differences = append(differences, difference)
	}
	untracked, err := r.paths("", "ls-files", "-z", "--others", "--exclude-standard")
	for _, path := range untracked {
		differences = append(differences, Difference{Path: path})
	}
	return differences, err
}

// Difference returns what a commit has at a path, for a text that is not in the working tree.
func (r Repository) Difference(commit, path string) Difference {
	id, _ := r.run("", "rev-parse", "--verify", "--quiet", commit+":"+r.relative(path)) // it fails for a new file
	return Difference{Path: path, Blob: strings.TrimSpace(id)}
}

// Blob is a file's text at a commit, or why it was not read.
type Blob struct {
	Text string
	Err  error
}

// ErrTooLarge is the error of a blob that is over the limit.
var ErrTooLarge = errors.New("it is too large")

var errMissing = errors.New("this clone lacks its text. " + cloneWhole)

const cloneWhole = "If this is a partial clone, clone without --filter, or run 'git diff REF >/dev/null' first to fetch the old files"

// Blobs reads the blobs that have at most limit bytes, by their IDs.
func (r Repository) Blobs(ids []string, limit int) (map[string]Blob, error) {
	blobs := map[string]Blob{}
	if len(ids) == 0 {
		return blobs, nil
	}
	headers, err := r.run(strings.Join(ids, "\n")+"\n", "cat-file", "--batch-check")
	if err != nil {
		return nil, fmt.Errorf("%w. %s", err, cloneWhole)
	}
	var wanted strings.Builder
	for header := range strings.Lines(headers) {
		switch id, size, exists := parseHeader(header); {
		case !exists:
			blobs[id] = Blob{Err: errMissing}
		case size > limit:
			blobs[id] = Blob{Err: ErrTooLarge}
		default:
			wanted.WriteString(id + "\n")
		}
	}
	output, err := r.run(wanted.String(), "cat-file", "--batch")
	for output != "" {
		header, rest, _ := strings.Cut(output, "\n")
		id, size, exists := parseHeader(header)
		if !exists || size >= len(rest) {
			return nil, errMissing
		}
		blobs[id], output = Blob{Text: rest[:size]}, rest[size+len("\n"):]
	}
	return blobs, err
}

// parseHeader reads "ID TYPE SIZE" or "ID missing".
func parseHeader(header string) (id string, size int, exists bool) {
	words := strings.Fields(header)
	size, err := strconv.Atoi(words[len(words)-1])
	return words[0], size, err == nil
}
