#!/usr/bin/env bash
# Compares actionlint with the model of the loader, and with Python itself.
source "$(dirname "$0")/../lib.sh"

use_python
build_commands
actionlint=$scratch/bin/actionlint
checks=testdata/conformance

step "The marked cases agree with the model, and hold"
python3 $checks/cases.py --self testdata/cases/*.txt
python3 $checks/cases.py "$actionlint" testdata/cases/*.txt

step "Verdicts and safe fixes on generated files"
python3 $checks/agree.py "$actionlint" values
python3 $checks/agree.py "$actionlint" values --fix
for seed in 1 2 3 4 5; do
  python3 $checks/agree.py "$actionlint" typos --seed $seed
done
python3 $checks/agree.py "$actionlint" typos --fix

step "Typed actions, patterns, conversions and templates"
go test -tags conformance . ./internal/python/re ./internal/python
