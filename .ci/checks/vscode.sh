#!/usr/bin/env bash
# Lints and packages editors/vscode, then uses the package in VS Code (code-server in Chromium).
source "$(dirname "$0")/../lib.sh"

use_vscode
cd editors/vscode

step "VS Code: install, lint, types, unit tests"
npm ci --ignore-scripts --prefer-offline --no-audit --no-fund --no-update-notifier
npm run --silent lint || fail "ESLint or tsc"
npm test --silent || fail "the extension's unit tests"

step "VS Code: package"
npm run --silent package -- --out "$scratch/actionlint.vsix" || fail "building the .vsix"

step "VS Code: in the browser"
ACTIONLINT_VSIX=$scratch/actionlint.vsix TMPDIR=$scratch npm run --silent test:browser ||
  fail "the extension in VS Code; editors/vscode/out/screenshots shows each test's end"
