id: npm:@notionhq/notion-mcp-server
kind: npm
servers:
  - io.github.makenotion/notion-mcp-server
release:
  version: 2.5.2
  integrity: sha512-5nPSwHMnugSGAhSJS5vVIlMao+iTJO9HoWGpCnT8lJNrPy3rZMqs1V/CPiN4MuxF+5EBgRE/f/Tirl6Wfi75Mg==
  published: 2026-09-20
  latest: 2.5.2
launch:
  source: owner
  listing: io.github.makenotion/notion-mcp-server
  variables: { NOTION_TOKEN: "<NOTION_TOKEN>" }
findings:
  schema.no-injection: { id: injection.none }
  schema.clarity: { id: clarity.measured, details: { passed: 5.25, total: 24, failing: [ API-create-a-comment, API-create-a-data-source, API-delete-a-block, API-list-data-source-templates, API-move-page, API-query-data-source, API-retrieve-a-block, API-retrieve-a-comment, API-retrieve-a-data-source, API-retrieve-a-database ] } }
  schema.token-budget: { id: tokens.measured, details: { tokens: 17158 } }
  schema.instructions: { id: instructions.absent }
  schema.examples: { id: examples.measured, details: { passed: 2, total: 23, failing: [ API-create-a-comment, API-create-a-data-source, API-delete-a-block, API-get-block-children, API-get-user, API-get-users, API-list-data-source-templates, API-move-page, API-patch-block-children, API-patch-page ] } }
  tools.described: { id: described.measured, details: { passed: 24, total: 24 } }
  tools.params-described: { id: params.measured, details: { passed: 56.67, total: 71, failing: [ API-create-a-comment.parent.page_id, API-create-a-data-source.parent.page_id, API-create-a-data-source.title.text.content, API-create-a-data-source.title.text.link, API-get-user.user_id, API-list-data-source-templates.page_size, API-list-data-source-templates.start_cursor, API-move-page.parent.database_id, API-move-page.parent.page_id, API-patch-block-children.children.bulleted_list_item.rich_text.text.content ] } }
  tools.valid-schema: { id: validity.measured, details: { passed: 24, total: 24 } }
  tools.annotated: { id: annotations.measured, details: { passed: 24, total: 24 } }
  tools.output-schema: { id: output-schema.measured, details: { passed: 0, total: 24, failing: [ API-create-a-comment, API-create-a-data-source, API-delete-a-block, API-get-block-children, API-get-self, API-get-user, API-get-users, API-list-data-source-templates, API-move-page, API-patch-block-children ] } }
  stability.no-breaking-change: { id: breaking.compatible-release, details: { since: 2025-05-15, comparedWith: 2.5.1 } }
  stability.no-escalation: { id: escalation.none-in-release, details: { since: 2025-05-15, comparedWith: 2.5.1 } }
  stability.versioned-change: { id: versioning.differs-from-package, details: { reported: 1.0.0, expected: 2.5.2 } }
  capabilities.protocol: { id: protocol.revision, details: { revision: 2025-11-25 } }
  capabilities.honest: { id: lists.measured, details: { passed: 1, total: 1 } }
  capabilities.clean-protocol: { id: conduct.clean }
  capabilities.identity: { id: identity.reported }
  supply.malware: { id: unverified.service-off, details: { service: osv } }
  supply.vulnerabilities: { id: unverified.service-off, details: { service: osv } }
  supply.install-scripts: { id: install.none }
  supply.dependency-health: { id: dependencies.measured, details: { passed: 12, total: 12 } }
  supply.adoption: { id: unverified.service-off, details: { service: downloads } }
  provenance.signed-build: { id: unverified.mirror-lacks-provenance }
  provenance.repository: { id: unverified.service-off, details: { service: github } }
  provenance.license: { id: license.approved, details: { expression: MIT } }
  provenance.maintained: { id: maintenance.released, details: { since: 2026-09-20 } }
  provenance.security-policy: { id: unverified.service-off, details: { service: github } }
tools:
  - { name: API-create-a-comment, tokens: 707, effect: destructive, powers: [ send ] }
  - { name: API-create-a-data-source, tokens: 659, effect: destructive, powers: [] }
  - { name: API-delete-a-block, tokens: 595, effect: destructive, powers: [ delete ] }
  - { name: API-get-block-children, tokens: 678, effect: read-only, powers: [] }
  - { name: API-get-self, tokens: 572, effect: read-only, powers: [] }
  - { name: API-get-user, tokens: 585, effect: read-only, powers: [] }
  - { name: API-get-users, tokens: 642, effect: read-only, powers: [] }
  - { name: API-list-data-source-templates, tokens: 628, effect: read-only, powers: [] }
  - { name: API-move-page, tokens: 615, effect: destructive, powers: [] }
  - { name: API-patch-block-children, tokens: 694, effect: destructive, powers: [] }
  - { name: API-patch-page, tokens: 881, effect: destructive, powers: [] }
  - { name: API-post-page, tokens: 813, effect: destructive, powers: [] }
  - { name: API-post-search, tokens: 1088, effect: destructive, powers: [] }
  - { name: API-query-data-source, tokens: 744, effect: destructive, powers: [] }
  - { name: API-retrieve-a-block, tokens: 596, effect: read-only, powers: [] }
  - { name: API-retrieve-a-comment, tokens: 671, effect: read-only, powers: [] }
  - { name: API-retrieve-a-data-source, tokens: 605, effect: read-only, powers: [] }
  - { name: API-retrieve-a-database, tokens: 597, effect: read-only, powers: [] }
  - { name: API-retrieve-a-page, tokens: 667, effect: read-only, powers: [] }
  - { name: API-retrieve-a-page-property, tokens: 700, effect: read-only, powers: [] }
  - { name: API-retrieve-page-markdown, tokens: 696, effect: read-only, powers: [] }
  - { name: API-update-a-block, tokens: 714, effect: destructive, powers: [] }
  - { name: API-update-a-data-source, tokens: 696, effect: destructive, powers: [] }
  - { name: API-update-page-markdown, tokens: 1315, effect: destructive, powers: [] }
history:
  - { date: 2027-01-02, score: 49, rubric: 1, cause: evidence }
