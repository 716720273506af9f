#!/bin/sh
agents plan use local/raise-coverage --arg pakage=billing
