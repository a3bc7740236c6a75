# Copy to .github/workflows/, and examples/policy.yaml to .github/mcp-policy.yaml.
# Replace OWNER with the owner of the mcp-trust repository that you use, and the zeros with one of its commits.
name: Audit MCP servers

on:
  schedule:
    # Servers change without any commit here. Off the hour, when scheduled runs are dropped less often.
    - cron: "23 6 * * *"
  pull_request:
  workflow_dispatch:

permissions: {}

concurrency:
  group: mcp-audit-${{ github.ref }}
  cancel-in-progress: true

jobs:
  audit:
    name: Audit
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
      security-events: write # To report to code scanning.
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false

      - uses: OWNER/mcp-trust@0000000000000000000000000000000000000000
        id: audit
        with:
          command: audit
          target: .
          policy: .github/mcp-policy.yaml
          sandbox: true
          # Scores the versions in use, private servers too, and compares them with mcp-trust.lock if there is one.
          arguments: --live
        env:
          # For reading the repositories of packages.
          GITHUB_TOKEN: ${{ github.token }}

      # Remove this step if the repository has no code scanning. A fork's pull request may not write to it.
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && steps.audit.outputs.sarif != '' && !github.event.pull_request.head.repo.fork }}
        with:
          sarif_file: ${{ steps.audit.outputs.sarif }}
          category: mcp-trust
