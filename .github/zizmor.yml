rules:
  unpinned-uses:
    config:
      policies:
        # GitHub's own actions go by tag. Any other needs a commit hash.
        actions/*: ref-pin
        "*": hash-pin
