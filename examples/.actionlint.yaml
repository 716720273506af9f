callers: ["scripts/**"]
