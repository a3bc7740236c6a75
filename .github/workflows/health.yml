name: Health

on:
  # A schedule of its own, because a crawl that has stopped cannot report itself.
  schedule:
    - cron: "41 15 * * *"
  workflow_call:
  workflow_dispatch:

permissions: {}

jobs:
  health:
    name: Tell the operator of trouble
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.ref }}
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: node bin/mcp-trust.js health
