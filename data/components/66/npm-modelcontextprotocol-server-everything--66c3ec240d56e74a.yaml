id: npm:@modelcontextprotocol/server-everything
kind: npm
servers:
  - io.github.modelcontextprotocol/server-everything
release:
  version: 2026.8.31
  integrity: sha512-5U3OZh8Xq0Li4nA26l6uNvV9/1suMDuWSn+NjLZIhzinhMY6N3A4DCrxVecBGPf2PsNFKTEv5krxGPRwzxc7jQ==
  published: 2026-08-31
  latest: 2026.8.31
  markers: [ io.github.modelcontextprotocol/server-everything ]
launch:
  source: owner
  listing: io.github.modelcontextprotocol/server-everything
findings:
  schema.no-injection: { id: injection.none }
  schema.clarity: { id: clarity.measured, details: { passed: 6, total: 13, failing: [ get-resource-reference, get-tiny-image, echo, get-sum, get-annotated-message, get-env, get-resource-links, get-structured-content, toggle-simulated-logging, toggle-subscriber-updates ] } }
  schema.token-budget: { id: tokens.measured, details: { tokens: 2118 } }
  schema.instructions: { id: instructions.present }
  schema.examples: { id: examples.measured, details: { passed: 0, total: 9, failing: [ echo, get-annotated-message, get-resource-links, get-resource-reference, get-structured-content, get-sum, gzip-file-as-resource, simulate-research-query, trigger-long-running-operation ] } }
  tools.described: { id: described.measured, details: { passed: 13, total: 13 } }
  tools.params-described: { id: params.measured, details: { passed: 15, total: 16, failing: [ get-resource-reference.resourceType ] } }
  tools.valid-schema: { id: validity.measured, details: { passed: 13, total: 13 } }
  tools.annotated: { id: annotations.measured, details: { passed: 13, total: 13 } }
  tools.output-schema: { id: output-schema.measured, details: { passed: 1, total: 13, failing: [ echo, get-annotated-message, get-env, get-resource-links, get-resource-reference, get-sum, get-tiny-image, gzip-file-as-resource, simulate-research-query, toggle-simulated-logging ] } }
  stability.no-breaking-change: { id: breaking.compatible-release, details: { since: 2024-12-04, comparedWith: 2026.8.18 } }
  stability.no-escalation: { id: escalation.none-in-release, details: { since: 2024-12-04, comparedWith: 2026.8.18 } }
  stability.versioned-change: { id: versioning.differs-from-package, details: { reported: 2.0.0, expected: 2026.8.31 } }
  capabilities.protocol: { id: protocol.revision, details: { revision: 2025-11-25 } }
  capabilities.honest: { id: lists.measured, details: { passed: 3, total: 3 } }
  capabilities.clean-protocol: { id: conduct.clean }
  capabilities.identity: { id: identity.reported }
  supply.malware: { id: unverified.service-off, details: { service: osv } }
  supply.vulnerabilities: { id: unverified.service-off, details: { service: osv } }
  supply.install-scripts: { id: install.none }
  supply.dependency-health: { id: dependencies.measured, details: { passed: 5, total: 5 } }
  supply.adoption: { id: unverified.service-off, details: { service: downloads } }
  provenance.signed-build: { id: unverified.mirror-lacks-provenance }
  provenance.repository: { id: unverified.service-off, details: { service: github } }
  provenance.license: { id: unverified.service-off, details: { service: github } }
  provenance.maintained: { id: maintenance.released, details: { since: 2026-08-31 } }
  provenance.security-policy: { id: unverified.service-off, details: { service: github } }
tools:
  - { name: echo, tokens: 95, effect: read-only, powers: [] }
  - { name: get-annotated-message, tokens: 150, effect: read-only, powers: [] }
  - { name: get-env, tokens: 92, effect: read-only, powers: [ secrets ] }
  - { name: get-resource-links, tokens: 127, effect: read-only, powers: [] }
  - { name: get-resource-reference, tokens: 133, effect: read-only, powers: [] }
  - { name: get-structured-content, tokens: 208, effect: read-only, powers: [] }
  - { name: get-sum, tokens: 112, effect: read-only, powers: [] }
  - { name: get-tiny-image, tokens: 85, effect: read-only, powers: [] }
  - { name: gzip-file-as-resource, tokens: 260, effect: writes, powers: [ browse ] }
  - { name: simulate-research-query, tokens: 181, effect: writes, powers: [] }
  - { name: toggle-simulated-logging, tokens: 91, effect: writes, powers: [] }
  - { name: toggle-subscriber-updates, tokens: 90, effect: writes, powers: [] }
  - { name: trigger-long-running-operation, tokens: 137, effect: read-only, powers: [] }
history:
  - { date: 2027-01-02, score: 51, rubric: 1, cause: evidence }
