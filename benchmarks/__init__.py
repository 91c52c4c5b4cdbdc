"""Speed measurements. They are not tests: docs/performance.md says how to run them."""
