"""The measurements of utils/benchmark; docs/performance.md has their results."""
