-- The plain name "actionlint" belongs to the linter for GitHub workflows.

local usual_callers = { bash = true, make = true, markdown = true, sh = true, zsh = true }

--- Reports whether lines of a buffer have `plan use` in a command, or `"plan", "use"` in a list.
local function mentions_call(buffer, first, last)
  local text = table.concat(vim.api.nvim_buf_get_lines(buffer, first, last, false), '\n')
  return text:find('plan%W+use%f[%W]') ~= nil
end

--- Calls attach as soon as the buffer mentions a call, which may be now.
local function once_calling(buffer, attach)
  if mentions_call(buffer, 0, -1) then
    return attach()
  end
  vim.api.nvim_buf_attach(buffer, false, {
    on_lines = function(_, _, _, first, _, last)
      if mentions_call(buffer, math.max(first - 1, 0), last + 1) then
        vim.schedule(attach)
        return true -- stops listening
      end
    end,
  })
end

---@type vim.lsp.Config
return {
  cmd = { 'actionlint-lsp', '--stdio' },
  capabilities = { experimental = { editsBeforeSnippet = true } },
  init_options = { statusNotification = true, configNotification = true },
  handlers = {
    ['actionlint/status'] = function(_, status, context)
      require('cleveragents_actionlint').statuses[context.client_id] = status
      vim.cmd('redrawstatus!')
    end,
    ['textDocument/rename'] = function(...)
      require('cleveragents_actionlint.unsaved').on_rename(...)
    end,
    ['actionlint/configChanged'] = function()
      require('cleveragents_actionlint.preview').update()
    end,
  },
  -- There is no list of filetypes, because a caller can be in any language. Only a config can name callers,
  -- and attaching to other buffers would send each keystroke and take over K and omnifunc for nothing.
  root_dir = function(buffer, start_in)
    local filetype = vim.bo[buffer].filetype
    local configured = vim.fs.root(buffer, '.actionlint.yaml')
    local is_yaml = filetype == 'yaml' or vim.startswith(filetype, 'yaml.')
    if not is_yaml and not configured then
      return
    end
    local root = require('cleveragents_actionlint.nested').root_of(buffer)
    if is_yaml or usual_callers[filetype] then
      start_in(root)
    else
      once_calling(buffer, function()
        start_in(root)
      end)
    end
  end,
  reuse_client = function(client, config)
    return require('cleveragents_actionlint.nested').serves(client, config)
  end,
  -- Neovim clears only the diagnostics of attached buffers, and the server reports closed files too.
  on_exit = vim.schedule_wrap(function(_, _, client_id)
    vim.diagnostic.reset(vim.lsp.diagnostic.get_namespace(client_id))
  end),
  commands = {
    -- The protocol has no clipboard, so the server could only show the line.
    ['actionlint.showTrailer'] = function(command)
      local line = command.arguments[1]
      vim.fn.setreg('"', line, 'l')
      if vim.fn.has('clipboard') == 1 then
        vim.fn.setreg('+', line)
      end
      vim.notify('Yanked for a commit message: ' .. line)
    end,
    -- The server asks for this after a key that has values to choose from.
    ['editor.action.triggerSuggest'] = function()
      if vim.o.completeopt:find('noselect') or vim.o.completeopt:find('noinsert') then
        vim.schedule(vim.lsp.completion.get)
      end
    end,
  },
}
