#!/usr/bin/env node
// Stands for a browser whose user agrees at once: it follows the authorization server's redirect.
await fetch(process.argv[2]);
