#!/usr/bin/env bash
# Lints and builds editors/playground, then uses it in Chromium.
source "$(dirname "$0")/../lib.sh"

conda_install node nodejs=22
debian_install chromium fonts-dejavu-core
export PATH=$tools/node/bin:$PATH
cd editors/playground

step "Playground: install, lint, types, build"
npm ci --ignore-scripts --prefer-offline --no-audit --no-fund --no-update-notifier
npm run --silent lint &
linting=$!
npm run --silent build || fail "building the playground"
wait $linting || fail "ESLint or tsc"

step "Playground: in the browser"
TMPDIR=$scratch npm test --silent || fail "the playground in Chromium; editors/playground/out/screenshots shows how it looks"
