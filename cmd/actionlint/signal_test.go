//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/cleveragents/actionlint/internal/action/marked"
)

func writeFixable(t *testing.T, count int) (folder string, texts map[string]string) {
	t.Helper()
	folder, texts = t.TempDir(), map[string]string{}
	for i := range count {
		name := fmt.Sprintf("%05d.yaml", i)
		text := fmt.Sprintf("name: local/a%d\nreadOnly: true\n", i)
		texts[name] = text + marked.Rest(text)
		if err := os.WriteFile(filepath.Join(folder, name), []byte(texts[name]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return folder, texts
}

func TestInterruptLeavesEachFileOldOrNew(t *testing.T) {
	folder, texts := writeFixable(t, 2000)
	read := func(name string) string {
		data, _ := os.ReadFile(filepath.Join(folder, name))
		return string(data)
	}
	// The last file is a pipe, so the run cannot end before the signal has been sent.
	gate := filepath.Join(t.TempDir(), "z.yaml")
	if err := syscall.Mkfifo(gate, 0o600); err != nil {
		t.Fatal(err)
	}
	writer, err := os.OpenFile(gate, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close() //nolint:errcheck // nothing is written
	command := exec.Command("actionlint", "--fix", folder, gate)
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	for read("00010.yaml") == texts["00010.yaml"] {
		time.Sleep(time.Millisecond)
	}
	if err := command.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if _ = command.Wait(); command.ProcessState.ExitCode() != 130 {
		t.Errorf("the command ended with %v", command.ProcessState)
	}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		old, known := texts[entry.Name()]
		if got := read(entry.Name()); !known || got != old && got != strings.Replace(old, "readOnly", "read_only", 1) {
			t.Errorf("%s holds %q", entry.Name(), got)
		}
	}
	if len(entries) != len(texts) {
		t.Errorf("%d files are left of %d", len(entries), len(texts))
	}
}

func TestAClosedPipeEndsTheRunQuietly(t *testing.T) {
	folder, _ := writeFixable(t, 3)
	reader, writer, err := os.Pipe()
	if err = errors.Join(err, reader.Close()); err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	command := exec.Command("actionlint", folder)
	command.Stdout, command.Stderr = writer, &stderr
	if err := command.Run(); err == nil || stderr.Len() > 0 {
		t.Errorf("got %v and %q", err, &stderr)
	}
}
