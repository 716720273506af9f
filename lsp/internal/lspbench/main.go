// Command lspbench times actionlint-lsp beside yaml-language-server, and on a large workspace.
// The script bench/lsp/run sets it up. Each workspace is a git repository, so the server compares it with main.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
)

// samples are the measurements of one server on one workspace, by what is measured.
type samples map[string][]float64

// What is measured.
const (
	firstDiagnostic = "start to first diagnostic, ms"
	keystroke       = "keystroke to diagnostic, ms"
	changeFinding   = "keystroke to a change, ms"
	completion      = "completion, ms"
	memory          = "resident memory, MiB"
	allDiagnostics  = "all diagnostics, ms"
	openBuffers     = "open buffers, ms"
)

func main() {
	log.SetFlags(0)
	rounds := flag.Int("rounds", 5, "how often each server is started")
	flag.Parse()
	if flag.NArg() != 4 || *rounds < 1 {
		log.Fatal("usage: lspbench [-rounds N] CORPORA ACTIONLINT ACTIONLINT-LSP YAML-LANGUAGE-SERVER")
	}
	corpora := flag.Arg(0)
	command := flag.Arg(1)
	server := flag.Arg(2)
	peerServer := flag.Arg(3)
	small := corpora + "/10"
	medium := corpora + "/1000"
	large := corpora + "/10000"
	ours, peer := samples{}, samples{}
	amongFew, amongMany, batch := samples{}, samples{}, samples{}
	fewOpen, manyOpen := samples{}, samples{}
	// The two sides of each comparison take turns, so that a change in the machine's load affects both.
	for range *rounds {
		must(session(server, medium, ours, (*round).edit))
		must(session(peerServer, medium, peer, (*round).edit))
		must(session(server, small, amongFew, (*round).editAfterScan))
		must(session(server, large, amongMany, (*round).editAfterScan))
		must(timeCommand(command, large, batch))
		must(session(server, medium, fewOpen, func(r *round) error { return r.openMany(100) }))
		must(session(server, medium, manyOpen, func(r *round) error { return r.openMany(1000) }))
	}

	var t table
	t.heading("1,000 actions", "yaml-language-server", "actionlint-lsp")
	t.row(firstDiagnostic, peer, ours, atLeast, 50)
	t.row(keystroke, peer, ours, atLeast, 200)
	t.row(completion, peer, ours, atLeast, 5)
	t.row(memory, peer, ours, atLeast, 5)
	t.heading("10,000 actions", "actionlint-lsp", "actionlint")
	t.row(allDiagnostics, amongMany, batch, atMost, 3)
	t.heading("Size of the workspace", "10,000 actions", "10 actions")
	t.row(keystroke, amongMany, amongFew, atMost, 2)
	t.row(changeFinding, amongMany, amongFew, atMost, 2)
	t.heading("Number of buffers", "1,000", "100")
	t.row(openBuffers, manyOpen, fewOpen, atMost, 12)
	if t.missed {
		os.Exit(1)
	}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// The directions of a goal.
const atLeast, atMost = "at least", "at most"

// table prints medians, and their ratio beside its goal.
type table struct{ missed bool }

func (*table) heading(title, first, second string) {
	fmt.Printf("\n%-30s %20s %15s %7s  %s\n", title, first, second, "ratio", "goal")
}

func (t *table) row(measure string, first, second samples, direction string, goal float64) {
	a := median(first[measure])
	b := median(second[measure])
	verdict := "met"
	if direction == atLeast && a/b < goal || direction == atMost && a/b > goal {
		verdict = "MISSED"
		t.missed = true
	}
	fmt.Printf("%-30s %20.2f %15.2f %7.1f  %s %g: %s\n", measure, a, b, a/b, direction, goal, verdict)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
