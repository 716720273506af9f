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

// result holds the median wall time, and the highest peak of resident memory.
type result struct{ seconds, mebibytes float64 }

// measure runs the commands in turn, so that a change in the machine's load hits all alike.
// The first round only warms the caches.
func measure(rounds int, commands ...command) []result {
	results := make([]result, len(commands))
	times := make([][]float64, len(commands))
	for round := range rounds + 1 {
		for i, c := range commands {
			if one := c.run(); round > 0 {
				times[i] = append(times[i], one.seconds)
				results[i].mebibytes = max(results[i].mebibytes, one.mebibytes)
			}
		}
	}
	for i := range results {
		slices.Sort(times[i])
		results[i].seconds = times[i][rounds/2]
	}
	return results
}

func (c command) run() result {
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
	return result{took.Seconds(), peakMebibytes(process.ProcessState)}
}
