#!/bin/sh
agents plan use ops/cleanup
