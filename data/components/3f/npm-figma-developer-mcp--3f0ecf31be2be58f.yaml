id: npm:figma-developer-mcp
kind: npm
servers:
  - io.github.GLips/Figma-Context-MCP
release:
  version: 0.13.2
  integrity: sha512-7Flx0S/3gI7dIm+9G6BCogwne0o9LdYaCxtDLappiZZUZgqoNiXws/T1kn2R2tqr1iRzFPStqlwf+bPrcscQ0Q==
  published: 2026-06-18
  latest: 0.13.2
  markers: [ io.github.GLips/Figma-Context-MCP ]
launch:
  source: owner
  listing: io.github.GLips/Figma-Context-MCP
  arguments: [ "--stdio" ]
  variables: { FIGMA_API_KEY: "<FIGMA_API_KEY>" }
findings:
  schema.no-injection: { id: injection.none }
  schema.clarity: { id: clarity.measured, details: { passed: 1.5, total: 2, failing: [ download_figma_images ] } }
  schema.token-budget: { id: tokens.measured, details: { tokens: 907 } }
  schema.instructions: { id: instructions.absent }
  schema.examples: { id: examples.measured, details: { passed: 1, total: 2, failing: [ get_figma_data ] } }
  tools.described: { id: described.measured, details: { passed: 2, total: 2 } }
  tools.params-described: { id: params.measured, details: { passed: 7, total: 7 } }
  tools.valid-schema: { id: validity.measured, details: { passed: 2, total: 2 } }
  tools.annotated: { id: annotations.measured, details: { passed: 1, total: 2, failing: [ download_figma_images ] } }
  tools.output-schema: { id: output-schema.measured, details: { passed: 0, total: 2, failing: [ download_figma_images, get_figma_data ] } }
  stability.no-breaking-change: { id: breaking.compatible-release, details: { since: 2025-02-22, comparedWith: 0.12.0 } }
  stability.no-escalation: { id: escalation.none-in-release, details: { since: 2025-02-22, comparedWith: 0.12.0 } }
  stability.versioned-change: { id: versioning.matches-package, details: { since: 2025-02-22 } }
  capabilities.protocol: { id: protocol.revision, details: { revision: 2025-11-25 } }
  capabilities.honest: { id: lists.measured, details: { passed: 1, total: 1 } }
  capabilities.clean-protocol: { id: conduct.clean }
  capabilities.identity: { id: identity.reported }
  supply.malware: { id: unverified.service-off, details: { service: osv } }
  supply.vulnerabilities: { id: unverified.service-off, details: { service: osv } }
  supply.install-scripts: { id: install.none }
  supply.dependency-health: { id: dependencies.measured, details: { passed: 16, total: 16 } }
  supply.adoption: { id: unverified.service-off, details: { service: downloads } }
  provenance.signed-build: { id: unverified.mirror-lacks-provenance }
  provenance.repository: { id: unverified.service-off, details: { service: github } }
  provenance.license: { id: license.approved, details: { expression: MIT } }
  provenance.maintained: { id: maintenance.released, details: { since: 2026-06-18 } }
  provenance.security-policy: { id: unverified.service-off, details: { service: github } }
notes:
  run:
    - { id: note.placeholders-used, details: { variables: [ FIGMA_API_KEY ] } }
tools:
  - { name: download_figma_images, tokens: 629, powers: [ write-files ] }
  - { name: get_figma_data, tokens: 278, effect: read-only, powers: [] }
history:
  - { date: 2027-01-02, score: 54, rubric: 1, cause: evidence }
