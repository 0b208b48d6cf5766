// How each real client is started against the scripted model, and what its tools are called.

const KEY = 'made-up-key';
const PROMPT = 'Work on the project.';
const PLATFORM = `linux-${process.arch}`;

/** A patch replaces whole lines. */
function patch({ path, text, old, wanted }) {
  const line = text.split('\n').find((each) => each.includes(old));
  const input = `*** Begin Patch\n*** Update File: ${path}\n@@\n-${line}\n+${line.replace(old, wanted)}\n*** End Patch\n`;
  return [{ name: 'apply_patch', input }];
}

const copilot = {
  agent: 'copilot',
  package: '@github/copilot@1.0.102',
  program: '@github/copilot/npm-loader.js',
  model: 'mock',
  launch(url, { root, person }) {
    return {
      args: [person ? '-i' : '-p', PROMPT, '--no-auto-update', '--add-dir', root],
      env: {
        COPILOT_OFFLINE: 'true',
        COPILOT_ALLOW_ALL: 'true',
        COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
        COPILOT_PROVIDER_API_KEY: KEY,
        COPILOT_PROVIDER_WIRE_API: this.model === 'mock' ? 'completions' : 'responses',
        COPILOT_MODEL: this.model,
      },
    };
  },
  shell: (command) => ({ name: 'bash', input: { command, description: 'Run', initial_wait: 120 } }),
  edit: ({ path, old, wanted }) => [{ name: 'edit', input: { path, old_str: old, new_str: wanted } }],
};

/** `launch` gives the arguments, the variables, and the files in the scratch home. `edit` gives one or more calls. */
export const CLIENTS = {
  claude: {
    agent: 'claude',
    package: '@anthropic-ai/claude-code@2.1.358',
    program: `@anthropic-ai/claude-code-${PLATFORM}/claude`,
    launch: (url, { root, person, mode = 'acceptEdits', more = [] }) => ({
      files: {
        '.claude.json': {
          hasCompletedOnboarding: true,
          bypassPermissionsModeAccepted: true,
          customApiKeyResponses: { approved: [KEY] },
          projects: { [root]: { hasTrustDialogAccepted: true } },
        },
      },
      args: [
        ...(person ? [] : ['-p']),
        PROMPT,
        ...more,
        '--permission-mode',
        mode,
        '--allowedTools',
        'Bash,Edit,Write,Read',
      ],
      env: {
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: KEY,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      },
    }),
    shell: (command) => ({ name: 'Bash', input: { command } }),
    edit: ({ path, old, wanted }) => [
      { name: 'Read', input: { file_path: path } },
      { name: 'Edit', input: { file_path: path, old_string: old, new_string: wanted } },
    ],
  },
  codex: {
    agent: 'codex',
    package: '@openai/codex@0.177.4',
    program: '@openai/codex/bin/codex.js',
    launch: (url, { root, sandbox = 'danger-full-access' }) => ({
      args: ['exec', '-s', sandbox, '--dangerously-bypass-hook-trust', PROMPT],
      env: { MOCK_KEY: KEY },
      files: {
        '.codex/config.toml': [
          'model = "gpt-5.5"\nmodel_provider = "mock"\ncheck_for_update_on_startup = false',
          '[analytics]\nenabled = false\n[feedback]\nenabled = false',
          `[model_providers.mock]\nname = "mock"\nbase_url = "${url}/v1"\nwire_api = "responses"\nenv_key = "MOCK_KEY"`,
          `[projects."${root}"]\ntrust_level = "trusted"\n`,
        ].join('\n'),
      },
    }),
    shell: (cmd) => ({ name: 'exec_command', input: { cmd, login: false, yield_time_ms: 30_000 } }),
    edit: patch,
  },
  gemini: {
    agent: 'gemini',
    package: '@google/gemini-cli@0.72.0',
    program: '@google/gemini-cli/bundle/gemini.js',
    launch: (url, { person }) => ({
      args: ['-m', 'gemini-2.5-pro', '--approval-mode', 'yolo', person ? '-i' : '-p', PROMPT],
      env: {
        GOOGLE_GEMINI_BASE_URL: url,
        GEMINI_API_KEY: KEY,
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
        GEMINI_CLI_NO_RELAUNCH: 'true',
      },
    }),
    userSettings: {
      '.gemini/settings.json': {
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      },
    },
    shell: (command) => ({ name: 'run_shell_command', input: { command } }),
    edit: ({ path, old, wanted }) => [
      {
        name: 'replace',
        input: { file_path: path, instruction: 'Edit', old_string: old, new_string: wanted },
      },
    ],
  },
  copilot,
  // With a GPT-5 model, Copilot edits by patch.
  'copilot-gpt': { ...copilot, model: 'gpt-5.4', edit: patch },
  // It reads no hooks of ours, so only the git hooks meet it.
  opencode: {
    package: 'opencode-ai@1.19.5',
    program: `opencode-${PLATFORM}/bin/opencode`,
    launch: (url) => ({
      args: ['run', '--pure', '-m', 'mock/m', PROMPT],
      env: {
        OPENCODE_DISABLE_AUTOUPDATE: '1',
        OPENCODE_DISABLE_MODELS_FETCH: '1',
        OPENCODE_CONFIG_CONTENT: JSON.stringify({
          share: 'disabled',
          permission: 'allow',
          provider: {
            mock: {
              npm: '@ai-sdk/openai-compatible',
              options: { baseURL: `${url}/v1`, apiKey: KEY },
              models: { m: {} },
            },
          },
        }),
      },
    }),
    shell: (command) => ({ name: 'bash', input: { command, description: 'Run' } }),
    edit: ({ path, old, wanted }) => [
      { name: 'read', input: { filePath: path } },
      { name: 'edit', input: { filePath: path, oldString: old, newString: wanted } },
    ],
  },
};
