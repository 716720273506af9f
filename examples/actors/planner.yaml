# actionlint reads only an actor's name, to catch a misspelling of it in an action.
name: local/planner
provider: anthropic
model: claude-sonnet-4-5
