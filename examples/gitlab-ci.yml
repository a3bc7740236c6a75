# Add to .gitlab-ci.yml, and copy examples/policy.yaml to mcp-policy.yaml.
# Replace OWNER with the owner of the mcp-trust repository that you use, and the zeros with one of its commits.
# Servers change without any commit here, so also add a daily pipeline schedule.
audit-mcp-servers:
  image: node:24-trixie
  variables:
    MCP_TRUST_REPOSITORY: https://github.com/OWNER/mcp-trust.git
    MCP_TRUST_COMMIT: "0000000000000000000000000000000000000000"
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" || $CI_PIPELINE_SOURCE == "merge_request_event"
  before_script:
    # Packages run in bubblewrap, for which the runner must allow user namespaces. Without them they are inconclusive.
    - apt-get update --quiet && apt-get install --yes --quiet bubblewrap strace
    - git clone --quiet "$MCP_TRUST_REPOSITORY" /opt/mcp-trust
    - git -C /opt/mcp-trust checkout --quiet "$MCP_TRUST_COMMIT"
    - npm --prefix /opt/mcp-trust ci
  script:
    - node /opt/mcp-trust/bin/mcp-trust.js audit . --live --policy mcp-policy.yaml --save markdown=mcp-audit.md --save sarif=mcp-audit.sarif
  artifacts:
    when: always
    paths: [mcp-audit.md, mcp-audit.sarif]
