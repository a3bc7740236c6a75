id: npm:@supabase/mcp-server-supabase
kind: npm
servers:
  - com.supabase/mcp
release:
  version: 0.13.0
  integrity: sha512-TUzlt0x9eADZgUOz/5wWk95i5GVf1QSnIwYX0jmasNNmoqPxEkAgO/kg8aAQTqmYZx/OPlVlaX3Er5v/le1z2g==
  published: 2026-09-17
  latest: 0.13.0
  markers: [ com.supabase/mcp ]
launch:
  source: owner
  listing: com.supabase/mcp
  arguments: [ "--features", "account,database,debugging,development,functions,branching" ]
  variables: { SUPABASE_ACCESS_TOKEN: "<SUPABASE_ACCESS_TOKEN>" }
findings:
  schema.no-injection: { id: injection.none }
  schema.clarity: { id: clarity.measured, details: { passed: 15.75, total: 28, failing: [ delete_branch, get_project_url, list_extensions, list_migrations, list_organizations, pause_project, restore_project, generate_typescript_types, get_project, list_edge_functions ] } }
  schema.token-budget: { id: tokens.measured, details: { tokens: 5075 } }
  schema.instructions: { id: instructions.present }
  schema.examples: { id: examples.measured, details: { passed: 3, total: 26, failing: [ confirm_cost, create_branch, create_project, delete_branch, generate_typescript_types, get_advisors, get_cost, get_edge_function, get_organization, get_project ] } }
  tools.described: { id: described.measured, details: { passed: 28, total: 28 } }
  tools.params-described: { id: params.measured, details: { passed: 19.5, total: 50, failing: [ apply_migration.project_id, confirm_cost.amount, confirm_cost.recurrence, confirm_cost.type, create_branch.project_id, create_project.organization_id, delete_branch.branch_id, deploy_edge_function.entrypoint_path, deploy_edge_function.files.content, deploy_edge_function.files.name ] } }
  tools.valid-schema: { id: validity.measured, details: { passed: 28, total: 28 } }
  tools.annotated: { id: annotations.measured, details: { passed: 28, total: 28 } }
  tools.output-schema: { id: output-schema.measured, details: { passed: 0, total: 28, failing: [ apply_migration, confirm_cost, create_branch, create_project, delete_branch, deploy_edge_function, execute_sql, generate_typescript_types, get_advisors, get_cost ] } }
  stability.no-breaking-change: { id: breaking.compatible-release, details: { since: 2025-03-29, comparedWith: 0.12.0 } }
  stability.no-escalation: { id: escalation.none-in-release, details: { since: 2025-03-29, comparedWith: 0.12.0 } }
  stability.versioned-change: { id: versioning.matches-package, details: { since: 2025-03-29 } }
  capabilities.protocol: { id: protocol.revision, details: { revision: 2026-07-28 } }
  capabilities.honest: { id: lists.measured, details: { passed: 1, total: 1 } }
  capabilities.clean-protocol: { id: conduct.clean }
  capabilities.identity: { id: identity.reported }
  supply.malware: { id: unverified.service-off, details: { service: osv } }
  supply.vulnerabilities: { id: unverified.service-off, details: { service: osv } }
  supply.install-scripts: { id: install.none }
  supply.dependency-health: { id: dependencies.measured, details: { passed: 9, total: 9 } }
  supply.adoption: { id: unverified.service-off, details: { service: downloads } }
  provenance.signed-build: { id: unverified.mirror-lacks-provenance }
  provenance.repository: { id: unverified.service-off, details: { service: github } }
  provenance.license: { id: license.approved, details: { expression: Apache-2.0 } }
  provenance.maintained: { id: maintenance.released, details: { since: 2026-09-17 } }
  provenance.security-policy: { id: unverified.service-off, details: { service: github } }
notes:
  run:
    - { id: note.placeholders-used, details: { variables: [ SUPABASE_ACCESS_TOKEN ] } }
tools:
  - { name: apply_migration, tokens: 231, effect: destructive, powers: [ run-query ] }
  - { name: confirm_cost, tokens: 164, effect: read-only, powers: [] }
  - { name: create_branch, tokens: 207, effect: writes, powers: [] }
  - { name: create_project, tokens: 300, effect: writes, powers: [] }
  - { name: delete_branch, tokens: 91, effect: destructive, powers: [ delete ] }
  - { name: deploy_edge_function, tokens: 457, effect: destructive, powers: [] }
  - { name: execute_sql, tokens: 221, effect: destructive, powers: [ run-query ] }
  - { name: generate_typescript_types, tokens: 100, effect: read-only, powers: [] }
  - { name: get_advisors, tokens: 189, effect: read-only, powers: [] }
  - { name: get_cost, tokens: 158, effect: read-only, powers: [] }
  - { name: get_edge_function, tokens: 116, effect: read-only, powers: [] }
  - { name: get_organization, tokens: 105, effect: read-only, powers: [] }
  - { name: get_project, tokens: 97, effect: read-only, powers: [] }
  - { name: get_project_url, tokens: 96, effect: read-only, powers: [] }
  - { name: get_publishable_keys, tokens: 184, effect: read-only, powers: [ secrets ] }
  - { name: list_branches, tokens: 121, effect: read-only, powers: [] }
  - { name: list_edge_functions, tokens: 101, effect: read-only, powers: [] }
  - { name: list_extensions, tokens: 95, effect: read-only, powers: [] }
  - { name: list_migrations, tokens: 95, effect: read-only, powers: [] }
  - { name: list_organizations, tokens: 85, effect: read-only, powers: [] }
  - { name: list_projects, tokens: 98, effect: read-only, powers: [] }
  - { name: list_tables, tokens: 192, effect: read-only, powers: [] }
  - { name: merge_branch, tokens: 101, effect: destructive, powers: [] }
  - { name: pause_project, tokens: 91, effect: writes, powers: [] }
  - { name: query_logs, tokens: 758, effect: read-only, powers: [ run-query ] }
  - { name: rebase_branch, tokens: 116, effect: destructive, powers: [] }
  - { name: reset_branch, tokens: 129, effect: destructive, powers: [ delete ] }
  - { name: restore_project, tokens: 92, effect: writes, powers: [] }
changes:
  - date: 2027-01-02
    from: 0.12.0
    to: 0.13.0
    total: 3
    changes:
      - { kind: wording, what: reworded, tool: apply_migration, field: description }
      - { kind: wording, what: reworded, tool: execute_sql, field: description }
      - { kind: wording, what: reworded, field: instructions }
history:
  - { date: 2027-01-02, score: 55, rubric: 1, cause: evidence }
