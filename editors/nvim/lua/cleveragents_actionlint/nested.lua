-- A workspace that lies inside another shares the outer one's server. Two servers would each report its files,
-- and the outer one would not see its unsaved edits.
local M = {}

--- Reports whether a folder is a repository or a worktree of its own. A submodule is part of the one around it.
local function stands_alone(folder)
  local git = vim.fs.joinpath(folder, '.git')
  if vim.fn.filereadable(git) == 1 then
    local link = table.concat(vim.fn.readfile(git))
    return link:find('/worktrees/[^/]+$') or not link:find('/modules/')
  end
  return vim.fn.isdirectory(git) == 1
end

--- Reports whether inner is below outer, in the same repository. Each is nil for a file that is in no workspace.
local function holds(outer, inner)
  if not inner or stands_alone(inner) then
    return false
  end
  local parent = vim.fs.dirname(inner)
  return parent ~= inner and (parent == outer or holds(outer, parent))
end

--- Returns the workspace of a buffer or a path: the folder of its config, or else its repository.
--- A config above the repository does not count, since a walk from there would not enter it.
function M.root_of(file)
  local configured, repository = vim.fs.root(file, '.actionlint.yaml'), vim.fs.root(file, '.git')
  local is_above = configured and repository and #configured < #repository and not holds(configured, repository)
  return is_above and repository or configured or repository
end

--- Is the config's `reuse_client`.
function M.serves(client, config)
  local is_ours = client.name == config.name and not client:is_stopped()
  return is_ours and (client.root_dir == config.root_dir or holds(client.root_dir, config.root_dir))
end

--- Tells a server of an inner workspace, which may be in a folder that the outer one's walk skips.
local function add_folder(client, root)
  local folder = { uri = vim.uri_from_fname(root), name = root }
  local is_known = vim.iter(client.workspace_folders):any(function(known)
    return known.uri == folder.uri
  end)
  if not is_known then
    table.insert(client.workspace_folders, folder)
    client:notify('workspace/didChangeWorkspaceFolders', { event = { added = { folder }, removed = {} } })
  end
end

--- Stops an inner workspace's server, and gives its buffers to the outer one.
local function take_over(outer, inner)
  local buffers = vim.tbl_keys(inner.attached_buffers)
  for _, buffer in ipairs(buffers) do
    vim.lsp.buf_detach_client(buffer, inner.id)
  end
  inner:stop()
  for _, buffer in ipairs(buffers) do
    vim.lsp.buf_attach_client(buffer, outer.id)
  end
end

--- Runs when the file at a path is attached. Either workspace may have been opened first.
function M.join(client, path)
  local root = M.root_of(path)
  if holds(client.root_dir, root) then
    add_folder(client, root)
  end
  local clients = vim.lsp.get_clients({ name = client.name })
  for _, outer in ipairs(clients) do
    for _, inner in ipairs(clients) do
      local are_running = not outer:is_stopped() and not inner:is_stopped()
      if are_running and holds(outer.root_dir, inner.root_dir) then
        take_over(outer, inner)
      end
    end
  end
end

return M
