package git

import (
	"bufio"
	"crypto/sha1"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/project/view"
)

// largestObject is how much of an object is kept. No file that we read may be as large.
const largestObject = 256<<20 + 1

// objects reads a repository's objects through one git process, which starts on first use.
type objects struct {
	Repository
	mutex    sync.Mutex
	process  *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
}

// read returns the content of the object that a name or an ID stands for.
func (o *objects) read(name string) (string, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.process == nil {
		if err := o.start(); err != nil {
			return "", err
		}
	}
	content, err := o.ask(name)
	if err != nil && !errors.Is(err, view.ErrNotFetched) {
		// Some versions of git exit where they would have to fetch the object.
		o.stop()
		return "", view.ErrNotFetched
	}
	return content, err
}

func (o *objects) start() error {
	process := o.command("cat-file", "--batch")
	requests, err := process.StdinPipe()
	if err != nil {
		return err
	}
	answers, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	o.process = process
	o.requests = requests
	o.answers = bufio.NewReader(answers)
	return nil
}

// ask gets "ID TYPE SIZE" and then the content, or "NAME missing".
func (o *objects) ask(name string) (string, error) {
	if _, err := fmt.Fprintln(o.requests, name); err != nil {
		return "", err
	}
	header, err := o.answers.ReadString('\n')
	if err != nil {
		return "", err
	}
	size, err := strconv.Atoi(strings.TrimSpace(header[strings.LastIndexByte(header, ' ')+1:]))
	if err != nil {
		return "", view.ErrNotFetched
	}
	content := make([]byte, min(size, largestObject))
	if _, err := io.ReadFull(o.answers, content); err != nil {
		return "", err
	}
	_, err = o.answers.Discard(size - len(content) + len("\n"))
	return string(content), err
}

func (o *objects) stop() {
	if o.process != nil {
		_ = o.requests.Close()
		_ = o.process.Wait() // each answer was checked when it was read
		o.process = nil
	}
}

func (o *objects) close() {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.stop()
}

// isBlobOf reports whether git would store a text under the ID with these bytes.
func isBlobOf(id, text string) bool {
	hash := sha1.New()
	if len(id) == sha256.Size {
		hash = sha256.New()
	}
	_, _ = fmt.Fprintf(hash, "blob %d\x00%s", len(text), text)
	return string(hash.Sum(nil)) == id
}
