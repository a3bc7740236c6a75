id: npm:@modelcontextprotocol/server-filesystem
kind: npm
servers:
  - io.github.modelcontextprotocol/server-filesystem
release:
  version: 2026.8.31
  integrity: sha512-kKaFkyAh6oipvc9+EAbJ552JafnMnOq5nzmzWkp1jJdBhTAAGpmIpWihUG1+rfNhmEFM98gUZDdCHCDD4v6a7Q==
  published: 2026-08-31
  latest: 2026.8.31
  markers: [ io.github.modelcontextprotocol/server-filesystem ]
launch:
  source: owner
  listing: io.github.modelcontextprotocol/server-filesystem
  arguments: [ "<allowed_directory>" ]
findings:
  schema.no-injection: { id: injection.none }
  schema.clarity: { id: clarity.measured, details: { passed: 13.5, total: 14, failing: [ read_file ] } }
  schema.token-budget: { id: tokens.measured, details: { tokens: 2917 } }
  schema.instructions: { id: instructions.absent }
  schema.examples: { id: examples.measured, details: { passed: 1, total: 13, failing: [ create_directory, directory_tree, edit_file, get_file_info, list_directory, list_directory_with_sizes, move_file, read_file, read_media_file, read_multiple_files ] } }
  tools.described: { id: described.measured, details: { passed: 14, total: 14 } }
  tools.params-described: { id: params.measured, details: { passed: 8, total: 25, failing: [ create_directory.path, directory_tree.excludePatterns, directory_tree.path, edit_file.path, get_file_info.path, list_directory.path, list_directory_with_sizes.path, move_file.destination, move_file.source, read_file.path ] } }
  tools.valid-schema: { id: validity.measured, details: { passed: 14, total: 14 } }
  tools.annotated: { id: annotations.measured, details: { passed: 14, total: 14 } }
  tools.output-schema: { id: output-schema.measured, details: { passed: 14, total: 14 } }
  stability.no-breaking-change: { id: breaking.compatible-release, details: { since: 2024-11-25, comparedWith: 2026.7.10 } }
  stability.no-escalation: { id: escalation.none-in-release, details: { since: 2024-11-25, comparedWith: 2026.7.10 } }
  stability.versioned-change: { id: versioning.differs-from-package, details: { reported: 0.2.0, expected: 2026.8.31 } }
  capabilities.protocol: { id: protocol.revision, details: { revision: 2025-11-25 } }
  capabilities.honest: { id: lists.measured, details: { passed: 1, total: 1 } }
  capabilities.clean-protocol: { id: conduct.clean }
  capabilities.identity: { id: identity.reported }
  supply.malware: { id: unverified.service-off, details: { service: osv } }
  supply.vulnerabilities: { id: unverified.service-off, details: { service: osv } }
  supply.install-scripts: { id: install.none }
  supply.dependency-health: { id: dependencies.measured, details: { passed: 4, total: 4 } }
  supply.adoption: { id: unverified.service-off, details: { service: downloads } }
  provenance.signed-build: { id: unverified.mirror-lacks-provenance }
  provenance.repository: { id: unverified.service-off, details: { service: github } }
  provenance.license: { id: unverified.service-off, details: { service: github } }
  provenance.maintained: { id: maintenance.released, details: { since: 2026-08-31 } }
  provenance.security-policy: { id: unverified.service-off, details: { service: github } }
tools:
  - { name: create_directory, tokens: 188, effect: writes, powers: [ write-files ] }
  - { name: directory_tree, tokens: 211, effect: read-only, powers: [ read-files ] }
  - { name: edit_file, tokens: 242, effect: destructive, powers: [ write-files ] }
  - { name: get_file_info, tokens: 175, effect: read-only, powers: [ read-files ] }
  - { name: list_allowed_directories, tokens: 157, effect: read-only, powers: [] }
  - { name: list_directory, tokens: 180, effect: read-only, powers: [ read-files ] }
  - { name: list_directory_with_sizes, tokens: 215, effect: read-only, powers: [ read-files ] }
  - { name: move_file, tokens: 202, effect: destructive, powers: [ write-files ] }
  - { name: read_file, tokens: 183, effect: read-only, powers: [ read-files ] }
  - { name: read_media_file, tokens: 286, effect: read-only, powers: [ read-files ] }
  - { name: read_multiple_files, tokens: 219, effect: read-only, powers: [ read-files ] }
  - { name: read_text_file, tokens: 260, effect: read-only, powers: [ read-files ] }
  - { name: search_files, tokens: 222, effect: read-only, powers: [ read-files ] }
  - { name: write_file, tokens: 177, effect: destructive, powers: [ write-files ] }
history:
  - { date: 2027-01-02, score: 51, rubric: 1, cause: evidence }
