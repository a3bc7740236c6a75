id: npm:@upstash/context7-mcp
kind: npm
servers:
  - io.github.upstash/context7
release:
  version: 4.7.1
  integrity: sha512-5PhCESr3GeXP1AmUu+wKWq4M4T0c4fi5nv/zOu1Rbf04U2WHU6ZRh5kHgkJqGw0GW0Pj1oVrKFsu8RMHo25sUQ==
  published: 2026-11-16
  latest: 4.7.1
  markers: [ io.github.upstash/context7 ]
launch:
  source: owner
  listing: io.github.upstash/context7
findings:
  schema.no-injection: { id: injection.none }
  schema.clarity: { id: clarity.measured, details: { passed: 2, total: 2 } }
  schema.token-budget: { id: tokens.measured, details: { tokens: 1379 } }
  schema.instructions: { id: instructions.present }
  schema.examples: { id: examples.measured, details: { passed: 2, total: 2 } }
  tools.described: { id: described.measured, details: { passed: 2, total: 2 } }
  tools.params-described: { id: params.measured, details: { passed: 5, total: 5 } }
  tools.valid-schema: { id: validity.measured, details: { passed: 2, total: 2 } }
  tools.annotated: { id: annotations.measured, details: { passed: 2, total: 2 } }
  tools.output-schema: { id: output-schema.measured, details: { passed: 0, total: 2, failing: [ query-docs, resolve-library-id ] } }
  stability.no-breaking-change: { id: breaking.compatible-release, details: { since: 2025-04-09, comparedWith: 4.1.1 } }
  stability.no-escalation: { id: escalation.none-in-release, details: { since: 2025-04-09, comparedWith: 4.1.1 } }
  stability.versioned-change: { id: versioning.matches-package, details: { since: 2025-04-09 } }
  capabilities.protocol: { id: protocol.revision, details: { revision: 2026-07-28 } }
  capabilities.honest: { id: lists.measured, details: { passed: 3, total: 3 } }
  capabilities.clean-protocol: { id: conduct.clean }
  capabilities.identity: { id: identity.reported }
  supply.malware: { id: unverified.service-off, details: { service: osv } }
  supply.vulnerabilities: { id: unverified.service-off, details: { service: osv } }
  supply.install-scripts: { id: install.none }
  supply.dependency-health: { id: dependencies.measured, details: { passed: 13, total: 13 } }
  supply.adoption: { id: unverified.service-off, details: { service: downloads } }
  provenance.signed-build: { id: unverified.mirror-lacks-provenance }
  provenance.repository: { id: unverified.service-off, details: { service: github } }
  provenance.license: { id: license.approved, details: { expression: MIT } }
  provenance.maintained: { id: maintenance.released, details: { since: 2026-11-16 } }
  provenance.security-policy: { id: unverified.service-off, details: { service: github } }
notes:
  text:
    - id: note.steering
      details:
        passages:
          - { kind: prefer, place: instructions, excerpt: Prefer this over web search for library docs. }
        total: 1
tools:
  - { name: query-docs, tokens: 517, effect: read-only, powers: [] }
  - { name: resolve-library-id, tokens: 706, effect: read-only, powers: [] }
changes:
  - date: 2027-01-02
    from: 4.1.1
    to: 4.7.1
    total: 4
    changes:
      - { kind: additive, what: added, tool: query-docs, field: inputSchema.language }
      - { kind: wording, what: reworded, tool: query-docs, field: description }
      - { kind: wording, what: reworded, tool: query-docs, field: inputSchema.libraryId, detail: description }
      - { kind: wording, what: reworded, field: instructions }
history:
  - { date: 2027-01-02, score: 59, rubric: 1, cause: evidence }
