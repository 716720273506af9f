-- Drives the real server through this config: nvim --clean --headless -n -l test/run.lua
-- actionlint-lsp must be on PATH.
local name = 'cleveragents_actionlint'
local timeout_ms = 60000

local script = vim.fn.fnamemodify(arg[0], ':p')
vim.opt.runtimepath:append(vim.fn.fnamemodify(script, ':h:h'))
vim.cmd.runtime('plugin/' .. name .. '.lua')
vim.lsp.enable(name)
require(name).timeout_ms = timeout_ms
-- The tests must not write to the user's clipboard.
vim.g.loaded_clipboard_provider = 0

local workspace = vim.fn.tempname()
vim.fn.mkdir(workspace .. '/.git', 'p')
workspace = assert(vim.uv.fs_realpath(workspace))

local function expect(got, want)
  if not vim.deep_equal(got, want) then
    error(('got %s, want %s'):format(vim.inspect(got), vim.inspect(want)), 2)
  end
end

local function expect_text(text, part)
  if not text:find(part, 1, true) then
    error(('%q is not in:\n%s'):format(part, text), 2)
  end
end

--- Returns the first value of probe that is neither nil nor false.
local function wait_for(what, probe)
  local value
  vim.wait(timeout_ms, function()
    value = probe()
    return not not value
  end, 10)
  return value or error('gave up waiting for ' .. what, 2)
end

local function write(path, lines)
  path = vim.fs.joinpath(workspace, path)
  vim.fn.mkdir(vim.fs.dirname(path), 'p')
  vim.fn.writefile(lines, path)
  return path
end

--- Makes a folder a repository of its own, which gets its own server.
local function set_apart(folder)
  vim.fn.mkdir(vim.fs.joinpath(workspace, folder, '.git'), 'p')
end

--- Edits a new file, and returns the client once it is attached.
local function open(path, lines)
  vim.cmd.edit(vim.fn.fnameescape(write(path, lines)))
  return wait_for('the server to attach', function()
    return vim.lsp.get_clients({ bufnr = 0, name = name })[1]
  end)
end

--- Returns a valid action with more lines, from line 6 on.
local function action(action_name, ...)
  return {
    'name: local/' .. action_name,
    'description: "Ship it"',
    'strategy_actor: local/planner',
    'execution_actor: local/coder',
    'definition_of_done: "It is live"',
    ...,
  }
end

local function save()
  vim.cmd('silent write')
end

local function buffer_text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n')
end

local function find_diagnostic(rule)
  return vim.iter(vim.diagnostic.get(0)):find(function(diagnostic)
    return diagnostic.code == rule
  end)
end

local function wait_for_diagnostic(rule)
  return wait_for(rule, function()
    return find_diagnostic(rule)
  end)
end

local function completion_labels(client, line, character)
  local reply = assert(client:request_sync('textDocument/completion', {
    textDocument = vim.lsp.util.make_text_document_params(0),
    position = { line = line, character = character },
  }, timeout_ms, 0))
  expect(reply.err, nil)
  local result = reply.result or {}
  return vim.tbl_map(function(item)
    return item.label
  end, result.items or result)
end

--- Takes the code action whose title starts so, at the first diagnostic of a rule.
local function choose(rule, title)
  local found = wait_for_diagnostic(rule)
  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(offered)
      return vim.startswith(offered.title, title)
    end,
  })
end

--- Is like choose, and waits for the diagnostic to go.
local function fix(rule, title)
  choose(rule, title)
  wait_for(rule .. ' to go', function()
    return not find_diagnostic(rule)
  end)
end

local function hover_at(line, column)
  vim.api.nvim_win_set_cursor(0, { line, column })
  vim.lsp.buf.hover()
  local window = wait_for('the hover window', function()
    local last = vim.b.lsp_floating_preview
    return last and vim.api.nvim_win_is_valid(last) and last
  end)
  local text = buffer_text(vim.api.nvim_win_get_buf(window))
  vim.api.nvim_win_close(window, true)
  return text
end

local function health_report()
  vim.cmd('silent checkhealth ' .. name)
  local report = wait_for('the health report', function()
    return vim.bo.filetype == 'checkhealth' and buffer_text(0)
  end)
  vim.cmd.bwipeout()
  return report
end

local tests = {}
local function test(title, body)
  table.insert(tests, { title = title, body = body })
end

test('a diagnostic after an emoji covers the right bytes', function()
  local lines = action('emoji')
  lines[2] = 'description: "🚀 Ship é ${missing} now"'
  open('actions/emoji.yaml', lines)
  local found = wait_for_diagnostic('unknown-placeholder')
  expect({ found.source, found.lnum, found.end_lnum }, { 'actionlint', 1, 1 })
  expect(lines[2]:sub(found.col + 1, found.end_col), '${missing}')
end)

test('the quick fix renames a camelCase key', function()
  open('actions/quick fix é.yaml', action('quick-fix', 'readOnly: true # 🔒'))
  wait_for_diagnostic('camel-case-key')
  vim.api.nvim_win_set_cursor(0, { 6, 2 })
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(offered)
      return offered.isPreferred == true
    end,
  })
  wait_for('the diagnostic to go', function()
    return not find_diagnostic('camel-case-key')
  end)
  expect(vim.fn.getline(6), 'read_only: true # 🔒')
end)

test('completion offers a half-typed key, and the arguments after $', function()
  local lines = action('completion', 'arguments:', '  - name: target', '    type: string', 'automa')
  lines[2] = 'description: "🚀 $"'
  local client = open('actions/completion.yaml', lines)
  expect_text(table.concat(completion_labels(client, 8, 6), ' '), 'automation_profile')
  expect_text(table.concat(completion_labels(client, 1, 18), ' '), 'target')
end)

test('hover explains a key', function()
  open('actions/hover.yaml', action('hover', 'readOnly: true'))
  local text = hover_at(6, 2)
  expect_text(text, 'read_only')
  expect_text(text, 'boolean')
end)

test('the root is the folder of the config, else of the repository', function()
  expect(open('actions/root.yaml', action('root')).root_dir, workspace)
  set_apart('teams')
  write('teams/ops/.actionlint.yaml', { 'rules: {camel-case-key: error}' })
  expect(open('teams/ops/actions/root.yaml', action('team', 'readOnly: true')).root_dir, workspace .. '/teams/ops')
  expect(wait_for_diagnostic('camel-case-key').severity, vim.diagnostic.severity.ERROR)
end)

test('a config above the repository applies, but is not the root', function()
  set_apart('above/service')
  write('above/.actionlint.yaml', { 'rules: {camel-case-key: error}' })
  expect(open('above/service/a.yaml', action('a', 'readOnly: true')).root_dir, workspace .. '/above/service')
  expect(wait_for_diagnostic('camel-case-key').severity, vim.diagnostic.severity.ERROR)
end)

test('a file that is saved as Latin-1 has an error until it is saved as UTF-8', function()
  open('actions/latin.yaml', action('latin', '# caf\233'))
  wait_for_diagnostic('encoding')
  vim.bo.fileencoding = 'utf-8'
  save()
  wait_for('the error to go', function()
    return not find_diagnostic('encoding')
  end)
end)

test('a file that is not written yet is linted', function()
  vim.cmd.edit(vim.fn.fnameescape(workspace .. '/new.yaml'))
  vim.api.nvim_buf_set_lines(0, 0, -1, true, action('new', 'readOnly: true'))
  expect(wait_for_diagnostic('camel-case-key').lnum, 5)
end)

test('a write changes nothing until fix-on-save is turned on', function()
  local lines = action('untouched', 'readOnly: true')
  open('actions/untouched.yaml', lines)
  save()
  expect(vim.fn.readfile(vim.fn.expand('%')), lines)
end)

test('fix-on-save writes the fixes, also for text typed a moment ago', function()
  require(name).fix_on_save()
  open('actions/save.yaml', action('save', 'readOnly: true'))
  vim.fn.append('$', 'longDescription: "🚀"')
  save()
  expect(vim.fn.readfile(vim.fn.expand('%')), action('save', 'read_only: true', 'long_description: "🚀"'))
  expect(vim.bo.modified, false)
end)

test('fix-on-save reaches a hidden buffer, and leaves other YAML alone', function()
  require(name).fix_on_save()
  open('actions/hidden.yaml', action('hidden'))
  vim.fn.append('$', 'readOnly: true')
  local hidden = vim.api.nvim_get_current_buf()
  open('settings.yaml', { 'readOnly: true' })
  vim.api.nvim_buf_call(hidden, save)
  save()
  expect(vim.fn.readfile(workspace .. '/actions/hidden.yaml'), action('hidden', 'read_only: true'))
  expect(vim.fn.readfile(workspace .. '/settings.yaml'), { 'readOnly: true' })
end)

test('fix-on-save leaves a file whose lines Neovim and the server count differently', function()
  local lines = action('stray', 'readOnly: true', 'reusable: true')
  lines[1] = lines[1] .. '\r\r'
  local before = vim.fn.readblob(write('actions/stray.yaml', lines))
  open('actions/stray.yaml', lines)
  save()
  expect(vim.fn.readblob(vim.fn.expand('%')), before)
end)

test('fix-on-save reaches the write of :saveas', function()
  open('actions/original.yaml', action('original', 'readOnly: true'))
  vim.cmd.saveas({ vim.fn.fnameescape(workspace .. '/actions/copied.yaml'), mods = { silent = true } })
  expect(vim.fn.readfile(workspace .. '/actions/copied.yaml'), action('original', 'read_only: true'))
end)

test('fix-on-save waits for a server that is still starting', function()
  set_apart('cold')
  write('cold/.actionlint.yaml', {})
  vim.cmd.edit(vim.fn.fnameescape(write('cold/a.yaml', action('cold', 'readOnly: true'))))
  expect(vim.lsp.get_clients({ bufnr = 0 }), {})
  save()
  expect(vim.fn.readfile(vim.fn.expand('%')), action('cold', 'read_only: true'))
end)

--- Writes a project with a caller, opens its action, and returns the client.
local function open_project(folder)
  set_apart(folder)
  write(folder .. '/.actionlint.yaml', { 'callers: ["**"]', 'deprecated: {local/closed: Use local/ship}' })
  write(folder .. '/run.sh', { 'agents plan use local/ship --arg target=x --arg extra=1' })
  write(folder .. '/closed.yaml', action('closed', 'readOnly: true'))
  local lines = action('ship', 'arguments:', '  - name: target', '    required: true')
  lines[2] = 'description: "Ship ${target} for $$5"'
  return open(folder .. '/ship.yaml', lines)
end

local function rules_in(path)
  return vim.tbl_map(function(diagnostic)
    return diagnostic.code
  end, vim.diagnostic.get(vim.fn.bufadd(vim.fs.joinpath(workspace, path))))
end

test('closed files get diagnostics, and :ActionlintFixWorkspace fixes them', function()
  open_project('closed'):request_sync('actionlint/settle', {}, timeout_ms)
  wait_for('the diagnostics', function()
    return rules_in('closed/run.sh')[1] == 'invalid-call' and rules_in('closed/closed.yaml')[1] == 'camel-case-key'
  end)
  vim.cmd.ActionlintFixWorkspace()
  wait_for('the fix', function()
    return buffer_text(vim.fn.bufadd(workspace .. '/closed/closed.yaml')):find('read_only')
  end)
end)

--- Opens a workspace and two inside it in the order given, and corrects a mistake in each inner one.
local function edit_nested(top, order)
  set_apart(top)
  write(top .. '/team/.actionlint.yaml', {})
  write(top .. '/team/closed.yaml', action('closed', 'readOnly: true'))
  write(top .. '/.hidden/.actionlint.yaml', {})
  local buffers = {}
  for i, folder in ipairs(order) do
    local client = open(('%s/%s/a.yaml'):format(top, folder), action('a' .. i, 'readOnly: true'))
    client:request_sync('actionlint/settle', {}, timeout_ms)
    buffers[folder] = vim.api.nvim_get_current_buf()
  end
  for _, folder in ipairs({ 'team', '.hidden' }) do
    vim.cmd.buffer(buffers[folder])
    vim.fn.setline(6, 'read_onl: true')
    wait_for('only the new finding in ' .. folder, function()
      return vim.deep_equal(rules_in(('%s/%s/a.yaml'):format(top, folder)), { 'unknown-key' })
    end)
    expect(#vim.lsp.get_clients({ bufnr = 0 }), 1)
    expect(vim.lsp.get_clients({ bufnr = 0 })[1].root_dir, vim.fs.joinpath(workspace, top))
  end
  wait_for("the closed file's finding, once", function()
    return vim.deep_equal(rules_in(top .. '/team/closed.yaml'), { 'camel-case-key' })
  end)
end

test("a workspace inside a running one shares that one's server", function()
  edit_nested('outer-first', { 'actions', 'team', '.hidden' })
end)

test('a workspace around running ones takes over their buffers', function()
  edit_nested('inner-first', { 'team', '.hidden', 'actions' })
end)

test('a submodule shares the server, and a worktree has its own', function()
  set_apart('super')
  write('super/module/.git', { 'gitdir: ../.git/modules/module' })
  write('super/tree/.git', { 'gitdir: /modules/super/.git/worktrees/tree' })
  local outer = open('super/a.yaml', action('super'))
  expect(open('super/module/a.yaml', action('module')).id, outer.id)
  expect(open('super/tree/a.yaml', action('super')).root_dir, workspace .. '/super/tree')
end)

test('a rename reaches the caller, and a call leads to its action', function()
  open_project('rename')
  vim.api.nvim_win_set_cursor(0, { 7, 11 })
  vim.lsp.buf.rename('goal')
  wait_for('the rename', function()
    return vim.fn.getline(2):find('${goal}', 1, true)
  end)
  vim.cmd.buffer(vim.fn.bufadd(workspace .. '/rename/run.sh'))
  expect_text(vim.fn.getline(1), '--arg goal=x')
  wait_for('the server to attach to the script', function()
    return vim.lsp.get_clients({ bufnr = 0, name = name })[1]
  end)
  vim.api.nvim_win_set_cursor(0, { 1, 18 })
  vim.lsp.buf.definition()
  wait_for('the jump', function()
    return vim.fn.expand('%:t') == 'ship.yaml'
  end)
end)

test('a rename sees the unsaved text of a caller that is not attached', function()
  set_apart('unattached')
  local path = write('unattached/nightly', { 'agents plan use local/ship --arg target=x --arg stage=y' })
  open_project('unattached'):request_sync('actionlint/settle', {}, timeout_ms)
  local caller = vim.fn.bufadd(path)
  vim.fn.bufload(caller)
  vim.api.nvim_buf_set_lines(caller, 0, 0, true, { 'rm -rf /var/cache/a/path/as/long/as/the/call' })
  for _, new_name in ipairs({ 'destination', 'to' }) do
    vim.api.nvim_win_set_cursor(0, { 7, 11 })
    vim.lsp.buf.rename(new_name)
    wait_for('the rename', function()
      return vim.fn.getline(2):find('${' .. new_name .. '}', 1, true)
    end)
  end
  expect(vim.api.nvim_buf_get_lines(caller, 0, -1, true), {
    'rm -rf /var/cache/a/path/as/long/as/the/call',
    'agents plan use local/ship --arg to=x --arg stage=y',
  })
  expect(vim.lsp.get_clients({ bufnr = caller }), {})
end)

test('a script with no config above it is left alone', function()
  vim.cmd.edit(vim.fn.fnameescape(write('alone.sh', { 'agents plan use local/ship' })))
  local script_buffer = vim.api.nvim_get_current_buf()
  open('after-script.yaml', {})
  expect(vim.lsp.get_clients({ bufnr = script_buffer }), {})
end)

test('a file in another language is attached once it mentions a call', function()
  open_project('python')
  vim.cmd.edit(vim.fn.fnameescape(write('python/run.py', { 'import subprocess' })))
  local python = vim.api.nvim_get_current_buf()
  open('python/after.yaml', {})
  expect(vim.lsp.get_clients({ bufnr = python }), {})
  vim.cmd.buffer(python)
  vim.fn.append('$', 'subprocess.run(["agents", "plan", "use", "local/ship"])')
  fix('invalid-call', 'Ignore')
  expect(vim.fn.getline(2), '# actionlint: ignore[invalid-call]')
  save()
  open('python/other.py', { 'run(["agents", "plan",', '"use", "local/ship"])' })
end)

test('a missing argument is added in each kind of caller', function()
  open_project('kinds')
  for file, lines in pairs({
    ['justfile'] = { 'ship:', '  @agents plan use local/ship' },
    ['Taskfile.yml'] = { 'version: 3', 'tasks: {ship: {cmds: [agents plan use local/ship]}}' },
    ['package.json'] = { '{"scripts":', '{"ship": "agents plan use local/ship"}}' },
    ['ship.js'] = { '', 'execa("agents", ["plan", "use", "local/ship"]);' },
  }) do
    open('kinds/' .. file, lines):request_sync('actionlint/settle', {}, timeout_ms)
    choose('invalid-call', 'Add --arg target=')
    wait_for('the fix in ' .. file, function()
      return vim.fn.getline(2):find('--arg.*target=')
    end)
  end
end)

test('a deprecated action is struck through, and hover has the advice', function()
  open_project('deprecated')
  open('deprecated/old.sh', { 'agents plan use local/closed' })
  wait_for('the line through the name', function()
    return vim.inspect(vim.inspect_pos(0, 0, 18).extmarks):find('DiagnosticDeprecated')
  end)
  expect_text(hover_at(1, 18), 'Deprecated: Use local/ship')
end)

test('an actor has a hover, and its own file finds the actions that use it', function()
  write('actor/planner.yaml', { 'name: local/planner', 'model: large' })
  open_project('actor'):request_sync('actionlint/settle', {}, timeout_ms)
  expect_text(hover_at(3, 20), 'model: large')
  open('actor/planner.yaml', { 'name: local/planner', 'model: large' })
  vim.api.nvim_win_set_cursor(0, { 1, 8 })
  local places
  vim.lsp.buf.references({ includeDeclaration = false }, {
    on_list = function(list)
      places = list.items
    end,
  })
  wait_for('the references', function()
    return places
  end)
  expect(#places, 2)
end)

test("a config's typo and a policy's missing key have fixes", function()
  set_apart('policy')
  open('policy/.actionlint.yaml', { 'polices: {reviewed: {require: {review_actor: local/judge}}}' })
  fix('config', "Replace with 'policies'")
  open('policy/a.yaml', action('policy'))
  fix('reviewed', "Add 'review_actor")
  expect(vim.fn.getline('$'), 'review_actor: local/judge')
end)

test('placeholders are highlighted', function()
  open_project('tokens')
  local token = wait_for('the tokens', function()
    return (vim.lsp.semantic_tokens.get_at_pos(0, 1, 22) or {})[1]
  end)
  expect({ token.type, token.modifiers }, { 'parameter', { substituted = true } })
  expect(vim.api.nvim_get_hl(0, { name = '@lsp.typemod.parameter.substituted' }).link, 'Special')
end)

test(':ActionlintPreview opens a split that follows edits, and the current action', function()
  open_project('preview')
  vim.fn.bufadd('actionlint-preview://action') -- as a restored session does
  vim.cmd.ActionlintPreview()
  local preview = wait_for('the split', function()
    return vim.fn.winnr('$') == 2 and vim.fn.winbufnr(2)
  end)
  expect_text(buffer_text(preview), 'Ship ⟨target⟩ for $5')
  vim.fn.setline(8, '    default: it')
  wait_for('the preview to follow', function()
    return buffer_text(preview):find('Ship it for $5', 1, true)
  end)
  local lines = action('next')
  lines[2] = 'description: "For $nope"'
  open('preview/next.yaml', lines)
  wait_for('the next action', function()
    return buffer_text(preview):find('For ⟨nope: not an argument⟩', 1, true)
  end)
  vim.fn.setline(2, 'description: "For ${HOST}"')
  wait_for('the variable', function()
    return buffer_text(preview):find('For ⟨HOST: unset variable⟩', 1, true)
  end)
  write('preview/.actionlint.yaml', { 'env: {HOST: ci.example.com}' })
  wait_for('the config on the disk', function()
    return buffer_text(preview):find('For ci.example.com', 1, true)
  end)
  vim.cmd.only()
end)

-- Completion needs keys that arrive while Neovim is idle, so this types into a second one.
test('CTRL-X CTRL-O completes where Enter leaves the cursor, and inside ${}', function()
  local path = write('typing/a.yaml', action('typing', 'arguments:', '  - name: target', '    required: true'))
  local plugin = 'set runtimepath+=' .. vim.fn.fnameescape(vim.fn.fnamemodify(script, ':h:h'))
  local enable = ('lua vim.lsp.enable(%q)'):format(name)
  local command = { vim.v.progpath, '--clean', '--headless', '--embed', '-n', '--cmd', plugin, '--cmd', enable, path }
  local child = vim.fn.jobstart(command, { rpc = true })
  local function type_until(keys, condition)
    vim.rpcrequest(child, 'nvim_input', keys)
    wait_for(condition, function()
      return vim.rpcrequest(child, 'nvim_eval', condition) == 1
    end)
  end
  local function complete(keys, line)
    type_until(keys .. '<C-x><C-o>', 'pumvisible()')
    type_until('<C-y>', ('getline(".") == %q'):format(line))
  end
  -- Only CTRL-Y expands an item, and without menuone a single match has no menu to press it in.
  type_until(':set completeopt+=menuone<CR>', '&omnifunc != ""')
  complete('Goargu', '  - name: my_argument')
  type_until('', 'mode() ==# "s" && getline("$") == "    description: What it means"')
  complete('size<Esc>Goinvariants', '  - ')
  type_until('', 'getline(line(".") - 1) == "invariants:"')
  complete('Be kind<CR>stat', 'state: ')
  complete('archived<Esc>2G$i ${}<Left>ta', 'description: "Ship it ${target}"')
  type_until('.', 'stridx(getline("."), "}.") > 0')
  complete(' ${tail}<Left><Left><Left>', 'description: "Ship it ${target}. ${target}"')
  vim.fn.jobstop(child)
end)

test(':checkhealth names the server', function()
  local report = health_report()
  expect_text(report, 'OK actionlint-lsp')
  expect_text(report, 'OK The config is enabled')
  expect_text(report, 'Running in ' .. workspace)
end)

--- Runs git in a folder of the workspace, with none of the user's settings.
local function git(folder, ...)
  local command = { 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', ... }
  local env = { PATH = vim.env.PATH, HOME = workspace, GIT_CONFIG_NOSYSTEM = '1' }
  local result = vim.system(command, { cwd = vim.fs.joinpath(workspace, folder), env = env, clear_env = true }):wait()
  assert(result.code == 0, result.stderr)
end

--- Commits a read-only action on main, and turns that off on a branch without writing the buffer.
local function loosen_on_branch(folder)
  local lines = action('audit', 'read_only: true')
  write(folder .. '/.actionlint.yaml', { 'deprecated: {local/gone: Use another}' })
  write(folder .. '/audit.yaml', lines)
  git(folder, 'init', '--initial-branch', 'main')
  git(folder, 'add', '--all')
  git(folder, 'commit', '--message', 'Start')
  git(folder, 'checkout', '-b', 'work')
  local client = open(folder .. '/audit.yaml', lines)
  vim.fn.setline(6, 'read_only: false')
  return client
end

test('a change is reported as it is typed, and its old value is restored', function()
  loosen_on_branch('restore')
  fix('loosened-safety', 'Restore the old value')
  expect(vim.fn.getline(6), 'read_only: true')
end)

test('the Action-Change line is yanked, and a commit with it accepts the change', function()
  loosen_on_branch('accept')
  choose('loosened-safety', 'Get the Action-Change line')
  wait_for('the line', function()
    return vim.fn.getreg('"') == 'Action-Change: local/audit REASON\n'
  end)
  save()
  git('accept', 'commit', '--all', '--message', (vim.fn.getreg('"'):gsub('REASON', 'It files tickets')))
  wait_for('the acceptance', function()
    local found = find_diagnostic('loosened-safety')
    return found and found.severity == vim.diagnostic.severity.INFO
  end)
end)

test(':ActionlintReview has the unwritten changes, from any buffer of the project', function()
  loosen_on_branch('review')
  wait_for_diagnostic('loosened-safety')
  vim.cmd.edit(vim.fn.fnameescape(workspace .. '/review/notes.txt'))
  vim.cmd.ActionlintReview()
  wait_for('the review', function()
    return vim.bo.filetype == 'markdown'
  end)
  expect_text(buffer_text(0), 'read_only')
  local first = vim.api.nvim_get_current_buf()
  vim.cmd.ActionlintReview()
  wait_for('a new review, from its own window', function()
    return vim.bo.filetype == 'markdown' and vim.api.nvim_get_current_buf() ~= first
  end)
  expect_text(buffer_text(0), 'read_only')
  vim.cmd.close()
end)

test(':ActionlintReview in a commit message goes by the working folder', function()
  loosen_on_branch('message')
  wait_for_diagnostic('loosened-safety')
  local before = vim.fn.chdir(workspace .. '/message')
  vim.cmd.edit(vim.fn.fnameescape(write('elsewhere/.git/worktrees/message/COMMIT_EDITMSG', {})))
  vim.cmd.ActionlintReview()
  vim.fn.chdir(before)
  wait_for('the review', function()
    return vim.bo.filetype == 'markdown'
  end)
  expect_text(buffer_text(0), 'read_only')
  vim.cmd.close()
end)

test('the status line and :checkhealth have the ref and the notes', function()
  loosen_on_branch('status')
  wait_for('the status', function()
    return require(name).status() == 'actionlint against main, 1 note'
  end)
  local report = health_report()
  expect_text(report, 'Comparing with main')
  expect_text(report, 'local/gone')
end)

test('an empty ref turns the comparison off', function()
  vim.lsp.config(name, { init_options = { against = '' } })
  vim.lsp.enable(name)
  loosen_on_branch('off'):request_sync('actionlint/settle', {}, timeout_ms)
  expect(require(name).status(), 'actionlint, 1 note')
  expect(vim.diagnostic.get(0), {})
end)

test('a write does not wait for a server that is turned off', function()
  vim.lsp.enable(name, false)
  vim.cmd.edit(vim.fn.fnameescape(write('disabled.yaml', { 'a: 1' })))
  expect(vim.fn.execute('write'):find('applied no fixes'), nil)
  vim.lsp.enable(name)
end)

test('only the first write waits for a server that has stopped', function()
  set_apart('stopped')
  open('stopped/actions/a.yaml', action('stopped')):stop(true)
  wait_for('the server to stop', function()
    return #vim.lsp.get_clients({ bufnr = 0, name = name }) == 0
  end)
  local wait, waits = vim.wait, 0
  vim.wait = function()
    waits = waits + 1
  end
  local first, second = vim.fn.execute('write'), vim.fn.execute('write')
  vim.wait = wait
  expect(waits, 1)
  expect_text(first, 'not running')
  expect_text(second, 'not running')
end)

test(':checkhealth says how to fix a missing or a wrong server', function()
  vim.lsp.config(name, { cmd = { 'no-such-server' } })
  local report = health_report()
  expect_text(report, 'ERROR `no-such-server` was not found')
  expect_text(report, 'go install ./cmd/actionlint-lsp')
  vim.lsp.config(name, { cmd = { vim.v.progpath } })
  expect_text(health_report(), 'does not answer --version as actionlint-lsp does')
end)

local failures = 0
for _, case in ipairs(tests) do
  local passed, reason = pcall(case.body)
  io.stdout:write(passed and 'ok    ' or 'FAIL  ', case.title, '\n')
  if not passed then
    io.stdout:write('      ', tostring(reason), '\n')
    failures = failures + 1
  end
end
vim.cmd(failures == 0 and 'qall!' or 'cquit')
