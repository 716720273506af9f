-- :checkhealth cleveragents_actionlint
local M = {}

local name = 'cleveragents_actionlint'
local health = vim.health

local function check_server()
  local cmd = vim.lsp.config[name].cmd
  if type(cmd) ~= 'table' then
    health.info('The server is started by a function of yours, so it was not checked')
    return
  end
  local advice = {
    'Run `go install ./cmd/actionlint-lsp` in a checkout of actionlint, and put it on PATH.',
    ("Or name it: vim.lsp.config('%s', { cmd = { '/path/to/actionlint-lsp' } })"):format(name),
  }
  if vim.fn.executable(cmd[1]) == 0 then
    health.error(('`%s` was not found'):format(cmd[1]), advice)
    return
  end
  local path = vim.fn.exepath(cmd[1])
  local started, result = pcall(function()
    return vim.system({ path, '--version' }, { text = true }):wait(10000)
  end)
  if started and result.code == 0 and vim.startswith(result.stdout, 'actionlint-lsp') then
    health.ok(('%s (%s)'):format(vim.trim(result.stdout), path))
  else
    health.error(('`%s` does not answer --version as actionlint-lsp does'):format(path), advice)
  end
end

local function check_enabled()
  -- Early releases of 0.11 cannot be asked.
  if not vim.lsp.is_enabled then
    return
  end
  if vim.lsp.is_enabled(name) then
    health.ok('The config is enabled')
  else
    health.warn('The config is not enabled', ("Add vim.lsp.enable('%s') to init.lua."):format(name))
  end
end

local function list_clients()
  local clients = vim.lsp.get_clients({ name = name })
  if #clients == 0 then
    health.info('Not running: the server starts with the first YAML buffer')
  end
  for _, client in ipairs(clients) do
    health.info('Running in ' .. (client.root_dir or 'single-file mode'))
    local status = require(name).statuses[client.id] or { against = '', notes = {} }
    if status.against == '' then
      health.info('Changes are not checked. Unless `against` is empty, the LSP log says why')
    else
      health.info('Comparing with ' .. status.against)
    end
    for _, note in ipairs(status.notes) do
      health.warn(note)
    end
  end
end

function M.check()
  health.start('actionlint for CleverAgents actions')
  if vim.fn.has('nvim-0.11') == 0 then
    health.error('Neovim 0.11 or later is needed')
    return
  end
  check_server()
  check_enabled()
  list_clients()
end

return M
