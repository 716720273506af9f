// This module holds no Go code. It keeps node_modules out of the root module's ./...
module github.com/cleveragents/actionlint/editors/vscode

go 1.26
