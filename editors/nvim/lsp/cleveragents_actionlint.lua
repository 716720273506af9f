-- The plain name "actionlint" belongs to the linter for GitHub workflows.
---@type vim.lsp.Config
return {
  cmd = { 'actionlint-lsp', '--stdio' },
  -- The server tells actions and callers from other files, and is silent on the rest.
  filetypes = {
    'yaml',
    'yaml.ansible',
    'yaml.docker-compose',
    'yaml.github',
    'yaml.gitlab',
    'yaml.helm-values',
    'bash',
    'make',
    'markdown',
    'sh',
    'zsh',
  },
  root_dir = function(buffer, start_in)
    local configured = vim.fs.root(buffer, '.actionlint.yaml')
    -- Only a config can name callers. Attaching to other scripts would take over their K and omnifunc for nothing.
    if configured or vim.startswith(vim.bo[buffer].filetype, 'yaml') then
      start_in(configured or vim.fs.root(buffer, '.git'))
    end
  end,
  on_attach = function(client, buffer)
    -- Without this, CTRL-X CTRL-O expands no snippet. It runs last, since the first call's options win.
    vim.schedule(function()
      if vim.lsp.buf_is_attached(buffer, client.id) then
        vim.lsp.completion.enable(true, client.id, buffer)
      end
    end)
  end,
  commands = {
    -- The server asks for this after a key that has values to choose from.
    ['editor.action.triggerSuggest'] = function()
      if vim.o.completeopt:find('noselect') or vim.o.completeopt:find('noinsert') then
        vim.schedule(vim.lsp.completion.get)
      end
    end,
  },
}
