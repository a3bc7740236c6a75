id: npm:@modelcontextprotocol/server-memory
kind: npm
servers:
  - io.github.modelcontextprotocol/server-memory
release:
  version: 2026.8.31
  integrity: sha512-ljj/3S4aGjxdNSQWw6gucKKGnTLdBPWxzapyY/MT2tOVyZwvxChvevXSLPwx59nKJAlVpUVW+cOlnVRXRwiqMQ==
  published: 2026-08-31
  latest: 2026.8.31
  markers: [ io.github.modelcontextprotocol/server-memory ]
launch:
  source: owner
  listing: io.github.modelcontextprotocol/server-memory
findings:
  schema.no-injection: { id: injection.none }
  schema.clarity: { id: clarity.measured, details: { passed: 4.25, total: 9, failing: [ read_graph, add_observations, create_entities, create_relations, delete_entities, delete_observations, delete_relations, open_nodes, search_nodes ] } }
  schema.token-budget: { id: tokens.measured, details: { tokens: 2416 } }
  schema.instructions: { id: instructions.absent }
  schema.examples: { id: examples.measured, details: { passed: 0, total: 8, failing: [ add_observations, create_entities, create_relations, delete_entities, delete_observations, delete_relations, open_nodes, search_nodes ] } }
  tools.described: { id: described.measured, details: { passed: 9, total: 9 } }
  tools.params-described: { id: params.measured, details: { passed: 13, total: 16, failing: [ create_entities.entities.entityType, create_relations.relations.relationType, delete_relations.relations.relationType ] } }
  tools.valid-schema: { id: validity.measured, details: { passed: 9, total: 9 } }
  tools.annotated: { id: annotations.measured, details: { passed: 9, total: 9 } }
  tools.output-schema: { id: output-schema.measured, details: { passed: 9, total: 9 } }
  stability.no-breaking-change: { id: breaking.compatible-release, details: { since: 2024-12-04, comparedWith: 2026.7.4 } }
  stability.no-escalation: { id: escalation.none-in-release, details: { since: 2024-12-04, comparedWith: 2026.7.4 } }
  stability.versioned-change: { id: versioning.differs-from-package, details: { reported: 0.6.3, expected: 2026.8.31 } }
  capabilities.protocol: { id: protocol.revision, details: { revision: 2025-11-25 } }
  capabilities.honest: { id: lists.measured, details: { passed: 2, total: 2 } }
  capabilities.clean-protocol: { id: conduct.clean }
  capabilities.identity: { id: identity.reported }
  supply.malware: { id: unverified.service-off, details: { service: osv } }
  supply.vulnerabilities: { id: unverified.service-off, details: { service: osv } }
  supply.install-scripts: { id: install.none }
  supply.dependency-health: { id: dependencies.measured, details: { passed: 1, total: 1 } }
  supply.adoption: { id: unverified.service-off, details: { service: downloads } }
  provenance.signed-build: { id: unverified.mirror-lacks-provenance }
  provenance.repository: { id: unverified.service-off, details: { service: github } }
  provenance.license: { id: unverified.service-off, details: { service: github } }
  provenance.maintained: { id: maintenance.released, details: { since: 2026-08-31 } }
  provenance.security-policy: { id: unverified.service-off, details: { service: github } }
tools:
  - { name: add_observations, tokens: 250, effect: writes, powers: [] }
  - { name: create_entities, tokens: 299, effect: writes, powers: [] }
  - { name: create_relations, tokens: 303, effect: writes, powers: [] }
  - { name: delete_entities, tokens: 169, effect: destructive, powers: [ delete ] }
  - { name: delete_observations, tokens: 212, effect: destructive, powers: [ delete ] }
  - { name: delete_relations, tokens: 231, effect: destructive, powers: [ delete ] }
  - { name: open_nodes, tokens: 327, effect: read-only, powers: [] }
  - { name: read_graph, tokens: 295, effect: read-only, powers: [] }
  - { name: search_nodes, tokens: 330, effect: read-only, powers: [] }
history:
  - { date: 2027-01-02, score: 49, rubric: 1, cause: evidence }
  - { date: 2027-01-02, score: 50, rubric: 2, cause: rubric }
