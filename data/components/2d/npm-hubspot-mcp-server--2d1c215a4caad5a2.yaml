id: npm:@hubspot/mcp-server
kind: npm
servers:
  - com.hubspot/mcp-server
release:
  version: 0.4.0
  integrity: sha512-nNNrqysJrCkPb8XWl3wd2d61nTLf8IAnfWOHag4FCSRKRjSXuIE/2h4GVUcPmVhJVaN7RsIq8C43BMFV+EI9GA==
  published: 2025-06-18
  latest: 0.4.0
launch:
  source: operator
  listing: com.hubspot/mcp-server
  variables: { PRIVATE_APP_ACCESS_TOKEN: "<PRIVATE_APP_ACCESS_TOKEN>" }
findings:
  schema.no-injection: { id: injection.none }
  schema.clarity: { id: clarity.measured, details: { passed: 20.5, total: 21, failing: [ hubspot-get-engagement ] } }
  schema.token-budget: { id: tokens.measured, details: { tokens: 9137 } }
  schema.instructions: { id: instructions.absent }
  schema.examples: { id: examples.measured, details: { passed: 4, total: 18, failing: [ hubspot-batch-create-associations, hubspot-batch-create-objects, hubspot-batch-read-objects, hubspot-batch-update-objects, hubspot-create-engagement, hubspot-create-property, hubspot-get-association-definitions, hubspot-get-engagement, hubspot-get-property, hubspot-get-workflow ] } }
  tools.described: { id: described.measured, details: { passed: 21, total: 21 } }
  tools.params-described: { id: params.measured, details: { passed: 76.86, total: 79, failing: [ hubspot-batch-create-associations.types.associationCategory, hubspot-batch-create-associations.types.associationTypeId, hubspot-batch-create-objects.inputs.associations.types.associationCategory, hubspot-batch-create-objects.inputs.associations.types.associationTypeId, hubspot-create-engagement.associations.companyIds, hubspot-create-engagement.associations.contactIds, hubspot-create-engagement.associations.dealIds, hubspot-create-engagement.associations.ownerIds, hubspot-create-engagement.associations.ticketIds, hubspot-search-objects.filterGroups.filters.highValue ] } }
  tools.valid-schema: { id: validity.measured, details: { passed: 21, total: 21 } }
  tools.annotated: { id: annotations.measured, details: { passed: 21, total: 21 } }
  tools.output-schema: { id: output-schema.measured, details: { passed: 0, total: 21, failing: [ hubspot-batch-create-associations, hubspot-batch-create-objects, hubspot-batch-read-objects, hubspot-batch-update-objects, hubspot-create-engagement, hubspot-create-property, hubspot-generate-feedback-link, hubspot-get-association-definitions, hubspot-get-engagement, hubspot-get-link ] } }
  stability.no-breaking-change: { id: unverified.no-release-history }
  stability.no-escalation: { id: unverified.no-release-history }
  stability.versioned-change: { id: unverified.no-release-history }
  capabilities.protocol: { id: protocol.revision, details: { revision: 2025-11-25 } }
  capabilities.honest: { id: lists.measured, details: { passed: 2, total: 3, failing: [ resources ] } }
  capabilities.clean-protocol: { id: conduct.clean }
  capabilities.identity: { id: identity.reported }
  supply.malware: { id: unverified.service-off, details: { service: osv } }
  supply.vulnerabilities: { id: unverified.service-off, details: { service: osv } }
  supply.install-scripts: { id: install.none }
  supply.dependency-health: { id: dependencies.measured, details: { passed: 3, total: 3 } }
  supply.adoption: { id: unverified.service-off, details: { service: downloads } }
  provenance.signed-build: { id: unverified.mirror-lacks-provenance }
  provenance.repository: { id: repository.undeclared }
  provenance.license: { id: license.approved, details: { expression: MIT } }
  provenance.maintained: { id: maintenance.active, details: { since: 2025-06-18 } }
  provenance.security-policy: { id: security-policy.absent }
notes:
  run:
    - { id: note.placeholders-used, details: { variables: [ PRIVATE_APP_ACCESS_TOKEN ] } }
  text:
    - id: note.schema-refused
      details:
        refusals:
          - { cause: array-without-items, tool: hubspot-search-objects, field: inputSchema.filterGroups.filters.values }
        tools: 1
tools:
  - { name: hubspot-batch-create-associations, tokens: 640, effect: writes, powers: [] }
  - { name: hubspot-batch-create-objects, tokens: 569, effect: writes, powers: [] }
  - { name: hubspot-batch-read-objects, tokens: 348, effect: read-only, powers: [] }
  - { name: hubspot-batch-update-objects, tokens: 493, effect: writes, powers: [] }
  - { name: hubspot-create-engagement, tokens: 552, effect: writes, powers: [] }
  - { name: hubspot-create-property, tokens: 889, effect: writes, powers: [] }
  - { name: hubspot-generate-feedback-link, tokens: 165, effect: read-only, powers: [] }
  - { name: hubspot-get-association-definitions, tokens: 349, effect: read-only, powers: [] }
  - { name: hubspot-get-engagement, tokens: 124, effect: read-only, powers: [] }
  - { name: hubspot-get-link, tokens: 396, effect: read-only, powers: [] }
  - { name: hubspot-get-property, tokens: 247, effect: read-only, powers: [] }
  - { name: hubspot-get-schemas, tokens: 175, effect: read-only, powers: [] }
  - { name: hubspot-get-user-details, tokens: 242, effect: read-only, powers: [] }
  - { name: hubspot-get-workflow, tokens: 192, effect: read-only, powers: [] }
  - { name: hubspot-list-associations, tokens: 507, effect: read-only, powers: [] }
  - { name: hubspot-list-objects, tokens: 508, effect: read-only, powers: [] }
  - { name: hubspot-list-properties, tokens: 327, effect: read-only, powers: [] }
  - { name: hubspot-list-workflows, tokens: 249, effect: read-only, powers: [] }
  - { name: hubspot-search-objects, tokens: 974, effect: read-only, powers: [] }
  - { name: hubspot-update-engagement, tokens: 513, effect: writes, powers: [] }
  - { name: hubspot-update-property, tokens: 678, effect: writes, powers: [] }
history:
  - { date: 2027-01-02, score: 43, rubric: 1, cause: evidence }
  - { date: 2027-01-02, score: 42, rubric: 2, cause: rubric }
