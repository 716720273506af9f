#!/bin/sh
set -eu

agents plan use local/update-dependencies --arg level=patch local/billing
agents plan use local/raise-coverage --arg package=billing --arg target=90 local/billing
agents plan use compliance/licence-audit local/billing
