//go:build ignore

// This program prints the marked cases that an editor can hold, as JSON, for cases.test.ts.
package main

import (
	"encoding/json"
	"log"
	"os"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/marked"
)

func main() {
	isNotText := func(c marked.Case) bool { return !utf8.ValidString(c.Text) }
	cases := slices.DeleteFunc(marked.All(new(testing.T)), isNotText)
	if err := json.NewEncoder(os.Stdout).Encode(cases); err != nil {
		log.Fatal(err)
	}
}
