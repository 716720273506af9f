#!/usr/bin/env bash
# Runs the tests of the concurrent code, and the programs that they start, under the race detector.
source "$(dirname "$0")/../lib.sh"

debian_install gcc libc6-dev
# These are about one buffer's text and not about concurrency, and take the longest.
skipped='^Fuzz|TestTypingEachExample|TestTwentyThousandArguments|TestABufferPastTheSizeLimit'
# By default each process sleeps for a second as it exits, and the tests start hundreds.
GORACE=atexit_sleep_ms=0 go test -race -skip "$skipped" . ./cmd/... ./internal/cli ./lsp/...
