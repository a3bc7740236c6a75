# A starting policy for `mcp-trust audit --policy`. docs/audit-reference.md explains each key.

# What may run. Being allowed waives no other rule.
# allow: ["npm:@modelcontextprotocol/*", "https://*.example.com/*"]
# deny: ["npm:some-package"]
# denyPowers: [run-code, spend]
# requirePinned: true
# minReleaseAgeDays: 7

# Warnings that should fail.
# failOn: [config.plaintext-secret, config.broad-access]

# These fail under every policy, unless waived: a critical finding, flagged text, a malware suspicion, an unsafe entry,
# a server that is dead, delisted, not scored or inconclusive, and evidence older than maxAgeDays.
maxAgeDays: 7

# Low on purpose. What cannot be checked earns nothing, so a sound server behind OAuth scores about 30.
# Raise it once your servers are claimed, or once you audit --live with their credentials.
minScore: 25

# Each must pass, and "could not check" does not. A signal binds only the kind of component that has it.
require:
  - supply.malware
  - endpoint.tls
  # Stricter:
  # - stability.no-escalation

waivers:
  # - server: build-tools
  #   finding: not-scored
  #   reason: Our own script, which its repository checks on every commit.
  #   expires: 2027-06-30
