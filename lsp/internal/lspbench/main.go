// Command lspbench times actionlint-lsp beside yaml-language-server. The script bench/lsp/run sets it up.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
)

// samples are the measurements of one server.
type samples [len(measures)][]float64

const (
	firstDiagnostic = iota
	keystroke
	completion
	memory
)

// measures lists what is measured. A goal is how many times better than the peer actionlint-lsp should be.
var measures = [...]struct {
	title, unit string
	goal        float64
}{
	firstDiagnostic: {"start to first diagnostic", "ms", 20},
	keystroke:       {"keystroke to diagnostic", "ms", 50},
	completion:      {"completion", "ms", 2},
	memory:          {"resident memory", "MiB", 3},
}

func main() {
	log.SetFlags(0)
	rounds := flag.Int("rounds", 9, "how often each server is started")
	flag.Parse()
	if flag.NArg() != 3 || *rounds < 1 {
		log.Fatal("usage: lsp [-rounds N] WORKSPACE ACTIONLINT-LSP YAML-LANGUAGE-SERVER")
	}
	root, err := filepath.Abs(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	// The servers take turns, so that a change in the machine's load affects both.
	var measured [2]samples
	for range *rounds {
		for i, server := range flag.Args()[1:] {
			if err := measure(server, root, &measured[i]); err != nil {
				log.Fatalf("%s: %v", server, err)
			}
		}
	}
	if !report(measured[0], measured[1]) {
		os.Exit(1)
	}
}

func report(ours, peer samples) (allMet bool) {
	allMet = true
	fmt.Printf("%-31s %7s %15s %21s %7s %5s\n", "median", "samples", "actionlint-lsp", "yaml-language-server", "ratio", "goal")
	for i, m := range measures {
		ratio, verdict := median(peer[i])/median(ours[i]), "met"
		if ratio < m.goal {
			verdict, allMet = "MISSED", false
		}
		fmt.Printf("%-31s %7d %15.2f %21.2f %7.1f %5g  %s\n", m.title+", "+m.unit, len(ours[i]), median(ours[i]), median(peer[i]), ratio, m.goal, verdict)
	}
	return allMet
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
