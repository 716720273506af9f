-- The server reads a file from the disk unless its buffer is attached. If that buffer has unsaved changes, an edit
-- would land in the wrong place, so the server is lent its text for as long as it works out edits to many files.
local M = {}

local function is_unknown_to(client, buffer)
  local is_file = vim.bo[buffer].buftype == '' and vim.api.nvim_buf_get_name(buffer) ~= ''
  return is_file and vim.bo[buffer].modified and not vim.lsp.buf_is_attached(buffer, client.id)
end

--- Returns the buffers with changes that a client's server has not seen.
---@param client vim.lsp.Client
---@return integer[]
function M.unknown_to(client)
  return vim.tbl_filter(function(buffer)
    return vim.api.nvim_buf_is_loaded(buffer) and is_unknown_to(client, buffer)
  end, vim.api.nvim_list_bufs())
end

--- Opens buffers in a server, and returns the function that closes them.
--- Attaching them would also give them the user's LSP mappings, for good.
---@param client vim.lsp.Client
---@param buffers integer[]
---@return fun()
function M.lend(client, buffers)
  local uris = {}
  for _, buffer in ipairs(buffers) do
    uris[buffer] = vim.uri_from_bufnr(buffer)
    client:notify('textDocument/didOpen', {
      textDocument = {
        uri = uris[buffer],
        languageId = vim.bo[buffer].filetype,
        version = vim.lsp.util.buf_versions[buffer],
        text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n') .. '\n',
      },
    })
  end
  return function()
    for buffer, uri in pairs(uris) do
      if not vim.lsp.buf_is_attached(buffer, client.id) then -- it may have been attached since
        client:notify('textDocument/didClose', { textDocument = { uri = uri } })
      end
    end
  end
end

--- Handles the answer to a rename. Neovim has no hook before the request, so it is made again if need be.
---@type lsp.Handler
function M.on_rename(failure, edit, context)
  local apply = vim.lsp.handlers['textDocument/rename']
  local client = assert(vim.lsp.get_client_by_id(context.client_id))
  local buffers = M.unknown_to(client)
  if #buffers == 0 then
    return apply(failure, edit, context)
  end
  local take_back = M.lend(client, buffers)
  client:request(context.method, context.params, function(...)
    take_back()
    apply(...)
  end, context.bufnr)
end

return M
