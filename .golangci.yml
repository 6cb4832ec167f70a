version: "2"

linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocritic, misspell, nolintlint, revive, unconvert, usestdlibvars]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    misspell:
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      # Imports point one way: cmd, node, then jobs and cluster, storage, migrations.
      rules:
        jobs:
          files: ["**/jobs/**", "!$test"]
          deny:
            - {pkg: tapline/node, desc: jobs are below node}
            - {pkg: tapline/cluster, desc: jobs see leadership through an interface}
        cluster:
          files: ["**/cluster/**", "!$test"]
          deny:
            - {pkg: tapline/node, desc: cluster is below node}
            - {pkg: tapline/jobs, desc: cluster knows nothing of jobs}
            - {pkg: tapline/storage/links, desc: cluster knows nothing of links}
            - {pkg: tapline/storage/clicks, desc: cluster knows nothing of clicks}
        storage:
          files: ["**/storage/**", "!$test"]
          deny:
            - {pkg: tapline/node, desc: storage is below node}
            - {pkg: tapline/jobs, desc: storage is below jobs}
            - {pkg: tapline/cluster, desc: storage is below cluster}
        migrations:
          files: ["**/migrations/**", "!$test"]
          deny:
            - {pkg: tapline/, desc: migrations import nothing of ours}
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [tapline]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
