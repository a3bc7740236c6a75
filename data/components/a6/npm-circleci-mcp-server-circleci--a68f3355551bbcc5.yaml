id: npm:@circleci/mcp-server-circleci
kind: npm
servers:
  - io.github.CircleCI-Public/mcp-server-circleci
release:
  version: 0.20.0
  integrity: sha512-CJLxxdcy4evOKgo44rIVS4xMYcg99yssmwedmEi+ldZ/UtpvTes4QcovaZP6JAOdxgmewbdTZZA05fa9Sqh5WA==
  published: 2026-08-06
  latest: 0.20.0
launch:
  source: owner
  listing: io.github.CircleCI-Public/mcp-server-circleci
  variables: { CIRCLECI_TOKEN: "<CIRCLECI_TOKEN>" }
findings:
  schema.no-injection: { id: injection.none }
  schema.clarity: { id: clarity.measured, details: { passed: 13, total: 13 } }
  schema.token-budget: { id: tokens.measured, details: { tokens: 12351 } }
  schema.instructions: { id: instructions.absent }
  schema.examples: { id: examples.measured, details: { passed: 11, total: 13, failing: [ list_followed_projects, rerun_workflow ] } }
  tools.described: { id: described.measured, details: { passed: 13, total: 13 } }
  tools.params-described: { id: params.measured, details: { passed: 55, total: 59, failing: [ run_rollback_pipeline.params.componentName, run_rollback_pipeline.params.currentVersion, run_rollback_pipeline.params.environmentName, run_rollback_pipeline.params.targetVersion ] } }
  tools.valid-schema: { id: validity.measured, details: { passed: 13, total: 13 } }
  tools.annotated: { id: annotations.measured, details: { passed: 5, total: 13, failing: [ config_helper, find_underused_resource_classes, get_build_failure_logs, get_job_test_results, get_latest_pipeline_status, list_artifacts, list_component_versions, list_followed_projects ] } }
  tools.output-schema: { id: output-schema.measured, details: { passed: 0, total: 13, failing: [ config_helper, download_usage_api_data, find_flaky_tests, find_underused_resource_classes, get_build_failure_logs, get_job_test_results, get_latest_pipeline_status, list_artifacts, list_component_versions, list_followed_projects ] } }
  stability.no-breaking-change: { id: unverified.no-release-history }
  stability.no-escalation: { id: unverified.no-release-history }
  stability.versioned-change: { id: unverified.no-release-history }
  capabilities.protocol: { id: protocol.revision, details: { revision: 2025-11-25 } }
  capabilities.honest: { id: lists.measured, details: { passed: 2, total: 2 } }
  capabilities.clean-protocol: { id: conduct.clean }
  capabilities.identity: { id: identity.reported }
  supply.malware: { id: unverified.service-off, details: { service: osv } }
  supply.vulnerabilities: { id: unverified.service-off, details: { service: osv } }
  supply.install-scripts: { id: install.none }
  supply.dependency-health: { id: dependencies.measured, details: { passed: 8, total: 8 } }
  supply.adoption: { id: unverified.service-off, details: { service: downloads } }
  provenance.signed-build: { id: unverified.mirror-lacks-provenance }
  provenance.repository: { id: unverified.service-off, details: { service: github } }
  provenance.license: { id: license.approved, details: { expression: Apache-2.0 } }
  provenance.maintained: { id: maintenance.released, details: { since: 2026-08-06 } }
  provenance.security-policy: { id: unverified.service-off, details: { service: github } }
tools:
  - { name: config_helper, tokens: 361, powers: [] }
  - { name: download_usage_api_data, tokens: 1004, effect: destructive, powers: [ write-files ] }
  - { name: find_flaky_tests, tokens: 971, effect: destructive, powers: [] }
  - { name: find_underused_resource_classes, tokens: 507, powers: [ read-files ] }
  - { name: get_build_failure_logs, tokens: 1263, powers: [ write-files ] }
  - { name: get_job_test_results, tokens: 1321, powers: [] }
  - { name: get_latest_pipeline_status, tokens: 1117, powers: [] }
  - { name: list_artifacts, tokens: 924, powers: [] }
  - { name: list_component_versions, tokens: 1297, powers: [] }
  - { name: list_followed_projects, tokens: 436, powers: [] }
  - { name: rerun_workflow, tokens: 559, effect: destructive, powers: [] }
  - { name: run_pipeline, tokens: 1179, effect: destructive, powers: [] }
  - { name: run_rollback_pipeline, tokens: 1412, effect: destructive, powers: [] }
history:
  - { date: 2027-01-02, score: 41, rubric: 1, cause: evidence }
  - { date: 2027-01-02, score: 44, rubric: 2, cause: rubric }
