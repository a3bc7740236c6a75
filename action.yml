name: mcp-trust
description: Score an MCP server, or audit the servers in MCP client configurations
branding: { icon: shield, color: green }

inputs:
  command:
    description: check or audit
    required: true
  target:
    description: For check, a URL, a package or its folder, a server.json or a saved file of tools. For audit, configuration files or folders, one a line
  baseline:
    description: For check, the earlier release, saved list or saved report to score stability against
  min-score:
    description: For check, fail below this score
  fail-on:
    description: For check, signals that must pass, separated by commas
  policy:
    description: For audit, the policy file
  site:
    description: For audit, the URL of a published directory
  data:
    description: For audit, a data folder
  arguments:
    description: Further arguments, one a line, with no shell quoting
  sandbox:
    description: Set to true on an Ubuntu runner to install bubblewrap and allow user namespaces, so that packages can be run
    default: "false"
  working-directory:
    description: Where to run
    default: .

outputs:
  score:
    description: The score that check gave
    value: ${{ steps.run.outputs.score }}
  json:
    description: The path of the JSON report
    value: ${{ steps.run.outputs.json }}
  sarif:
    description: The path of the SARIF report
    value: ${{ steps.run.outputs.sarif }}

runs:
  using: composite
  steps:
    - uses: actions/setup-node@48b55a011bda9f5d6aeb4c2d9c7362e8dae4041e # v6.4.0
      with:
        node-version: 24
        package-manager-cache: false

    - name: Set up the sandbox
      if: inputs.sandbox == 'true'
      shell: bash
      run: |
        sudo apt-get update --quiet
        sudo apt-get install --yes --quiet bubblewrap strace
        sudo sysctl --ignore --write kernel.apparmor_restrict_unprivileged_userns=0

    # Inputs reach the script only as variables, so none is ever read as code.
    - name: Run mcp-trust
      id: run
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_TARGET: ${{ inputs.target }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_MIN_SCORE: ${{ inputs.min-score }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_POLICY: ${{ inputs.policy }}
        INPUT_SITE: ${{ inputs.site }}
        INPUT_DATA: ${{ inputs.data }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
      run: node "$GITHUB_ACTION_PATH/bin/action.js"
