package main

import (
	"os"
	"syscall"
)

func peakMebibytes(state *os.ProcessState) float64 {
	return float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}
