package main

import (
	"log"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// command is one program to time. Its output is thrown away, and its exit code checked.
type command struct {
	name    string
	folder  string
	args    []string
	exit    int
	prepare func() error
}

// result holds the wall time of each round, and the highest peak of resident memory.
type result struct {
	rounds    []float64
	mebibytes float64
}

func (r result) seconds() float64 { return median(slices.Clone(r.rounds)) }

// over returns the median of the ratios within each round, which a drift in the machine's speed leaves alone.
func (r result) over(other result) float64 {
	ratios := make([]float64, len(r.rounds))
	for i := range ratios {
		ratios[i] = r.rounds[i] / other.rounds[i]
	}
	return median(ratios)
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// measure runs the commands in turn, so that a change in the machine's load hits all alike.
// The first round only warms the caches.
func measure(rounds int, commands ...command) []result {
	results := make([]result, len(commands))
	for round := range rounds + 1 {
		for i, c := range commands {
			if seconds, mebibytes := c.run(); round > 0 {
				results[i] = result{append(results[i].rounds, seconds), max(results[i].mebibytes, mebibytes)}
			}
		}
	}
	return results
}

func (c command) run() (seconds, mebibytes float64) {
	if c.prepare != nil {
		if err := c.prepare(); err != nil {
			log.Fatal(err)
		}
	}
	process := exec.Command(filepath.Join(*binaries, c.name), c.args...)
	process.Dir = c.folder
	start := time.Now()
	err := process.Run()
	took := time.Since(start)
	if process.ProcessState.ExitCode() != c.exit {
		log.Fatalf("%s was to exit with %d: %v", c.name, c.exit, err)
	}
	return took.Seconds(), peakMebibytes(process.ProcessState)
}
