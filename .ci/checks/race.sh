#!/usr/bin/env bash
# Runs the tests of the concurrent code, and the programs that they start, under the race detector.
source "$(dirname "$0")/../lib.sh"

debian_install gcc libc6-dev
# By default each process sleeps for a second as it exits, and the tests start hundreds.
GORACE=atexit_sleep_ms=0 go test -race . ./cmd/... ./internal/cli ./lsp/...
