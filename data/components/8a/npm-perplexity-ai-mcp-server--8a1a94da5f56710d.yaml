id: npm:@perplexity-ai/mcp-server
kind: npm
servers:
  - ai.perplexity/mcp-server
release:
  version: 1.2.1
  integrity: sha512-nhqGnbTAdb+BblDAG59vD0u4T3/QzDA7h6pYbBP1djH7RGjJcTg8uLVAJ7jNkbKF90NkQ/fF9K8u8SkKUQZEyQ==
  published: 2026-08-27
  latest: 1.2.1
  markers: [ ai.perplexity/mcp-server ]
launch:
  source: owner
  listing: ai.perplexity/mcp-server
  variables: { PERPLEXITY_API_KEY: "<PERPLEXITY_API_KEY>" }
findings:
  schema.no-injection: { id: injection.none }
  schema.clarity: { id: clarity.measured, details: { passed: 4, total: 4 } }
  schema.token-budget: { id: tokens.measured, details: { tokens: 1892 } }
  schema.instructions: { id: instructions.present }
  schema.examples: { id: examples.measured, details: { passed: 3, total: 4, failing: [ perplexity_research ] } }
  tools.described: { id: described.measured, details: { passed: 4, total: 4 } }
  tools.params-described: { id: params.measured, details: { passed: 16, total: 16 } }
  tools.valid-schema: { id: validity.measured, details: { passed: 4, total: 4 } }
  tools.annotated: { id: annotations.measured, details: { passed: 4, total: 4 } }
  tools.output-schema: { id: output-schema.measured, details: { passed: 4, total: 4 } }
  stability.no-breaking-change: { id: breaking.compatible-release, details: { since: 2025-11-21, comparedWith: 1.2.0 } }
  stability.no-escalation: { id: escalation.none-in-release, details: { since: 2025-11-21, comparedWith: 1.2.0 } }
  stability.versioned-change: { id: versioning.matches-package, details: { since: 2025-11-21 } }
  capabilities.protocol: { id: protocol.revision, details: { revision: 2025-11-25 } }
  capabilities.honest: { id: lists.measured, details: { passed: 1, total: 1 } }
  capabilities.clean-protocol: { id: conduct.clean }
  capabilities.identity: { id: identity.reported }
  supply.malware: { id: unverified.service-off, details: { service: osv } }
  supply.vulnerabilities: { id: unverified.service-off, details: { service: osv } }
  supply.install-scripts: { id: install.none }
  supply.dependency-health: { id: dependencies.measured, details: { passed: 5, total: 5 } }
  supply.adoption: { id: unverified.service-off, details: { service: downloads } }
  provenance.signed-build: { id: unverified.mirror-lacks-provenance }
  provenance.repository: { id: unverified.service-off, details: { service: github } }
  provenance.license: { id: license.approved, details: { expression: MIT } }
  provenance.maintained: { id: maintenance.released, details: { since: 2026-08-27 } }
  provenance.security-policy: { id: unverified.service-off, details: { service: github } }
notes:
  run:
    - { id: note.placeholders-used, details: { variables: [ PERPLEXITY_API_KEY ] } }
tools:
  - { name: perplexity_ask, tokens: 488, effect: read-only, powers: [ browse ] }
  - { name: perplexity_reason, tokens: 489, effect: read-only, powers: [] }
  - { name: perplexity_research, tokens: 309, effect: read-only, powers: [ browse ] }
  - { name: perplexity_search, tokens: 462, effect: read-only, powers: [ browse ] }
changes:
  - date: 2027-01-02
    from: 1.2.0
    to: 1.2.1
    total: 8
    changes:
      - { kind: wording, what: restated, tool: perplexity_ask, field: inputSchema }
      - { kind: wording, what: restated, tool: perplexity_ask, field: outputSchema }
      - { kind: wording, what: restated, tool: perplexity_reason, field: inputSchema }
      - { kind: wording, what: restated, tool: perplexity_reason, field: outputSchema }
      - { kind: wording, what: restated, tool: perplexity_research, field: inputSchema }
      - { kind: wording, what: restated, tool: perplexity_research, field: outputSchema }
      - { kind: wording, what: restated, tool: perplexity_search, field: inputSchema }
      - { kind: wording, what: restated, tool: perplexity_search, field: outputSchema }
history:
  - { date: 2027-01-02, score: 59, rubric: 1, cause: evidence }
