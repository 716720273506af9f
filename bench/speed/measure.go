package main

import (
	"bytes"
	"log"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// command is one program to time. Its exit code is checked on every run.
type command struct {
	name   string
	folder string
	args   []string
	exit   int
	// prints is a text that the output must have, which shows that the program did the work.
	prints  string
	prepare func()
}

// result holds the wall time of each round, the highest peak of resident memory, and the size of the output.
type result struct {
	rounds      []float64
	mebibytes   float64
	outputBytes int
}

func (r result) milliseconds() float64 { return 1000 * median(r.rounds).value }

// over returns the median of the ratios within each round, which a drift in the machine's speed does not change.
func (r result) over(other result) figure {
	ratios := make([]float64, len(r.rounds))
	for i := range ratios {
		ratios[i] = r.rounds[i] / other.rounds[i]
	}
	return median(ratios)
}

// figure is a measurement. One that varies has the bounds of its 95% confidence interval.
type figure struct{ value, low, high float64 }

// median takes its interval from the ranks of the values, so it assumes nothing about their distribution.
func median(values []float64) figure {
	sorted := slices.Sorted(slices.Values(values))
	n := len(values)
	outside := max(int((float64(n)-1.96*math.Sqrt(float64(n))-1)/2), 0)
	return figure{(sorted[(n-1)/2] + sorted[n/2]) / 2, sorted[outside], sorted[n-1-outside]}
}

// measure runs the commands in turn for about the given time, so that a change in the machine's
// load affects all alike. Every other round is in reverse, since a run is affected by the one before it.
func measure(budget time.Duration, commands ...command) []result {
	const fewestRounds = 3
	start := time.Now()
	results := make([]result, len(commands))
	for i, c := range commands {
		results[i].outputBytes = c.warmUp()
	}
	for round := 0; round < fewestRounds || time.Since(start).Seconds() < budget.Seconds()**patience; round++ {
		for i := range commands {
			if round%2 == 1 {
				i = len(commands) - 1 - i
			}
			seconds, mebibytes := commands[i].run(nil)
			results[i].rounds = append(results[i].rounds, seconds)
			results[i].mebibytes = max(results[i].mebibytes, mebibytes)
		}
	}
	return results
}

// warmUp fills the file cache, checks the output, and returns its size.
func (c command) warmUp() int {
	var output bytes.Buffer
	c.run(&output)
	if !bytes.Contains(output.Bytes(), []byte(c.prints)) {
		log.Fatalf("%s %q did not print %q", c.name, c.args, c.prints)
	}
	return output.Len()
}

// run discards the output unless it is given a buffer.
func (c command) run(output *bytes.Buffer) (seconds, mebibytes float64) {
	if c.prepare != nil {
		c.prepare()
	}
	process := exec.Command(filepath.Join(*binaries, c.name), c.args...)
	process.Dir = c.folder
	if output != nil {
		process.Stdout, process.Stderr = output, output
	}
	start := time.Now()
	err := process.Run()
	took := time.Since(start)
	if process.ProcessState.ExitCode() != c.exit {
		args := c.args[:min(len(c.args), 8)]
		log.Fatalf("%s %.200q should exit with %d: %v\n%.500s", c.name, args, c.exit, err, output)
	}
	return took.Seconds(), peakMebibytes(process.ProcessState)
}
