version: "2"

linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, forbidigo, gocritic, misspell, nolintlint, revive, unconvert, usestdlibvars]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    forbidigo:
      analyze-types: true
      forbid:
        - {pattern: '^time\.(Now|Since|Until|After|AfterFunc|Sleep|Tick|NewTimer|NewTicker)$', msg: a decision is given its time}
        - {pattern: '^(storage\.(DB|Tx|Querier)|http\.(Client|DefaultClient|Get|Head|Post|PostForm))$', msg: a decision does no I/O}
    gocritic:
      enabled-checks: [evalOrder]
    misspell:
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      # Imports point one way: cmd, node, then jobs and cluster, storage, migrations.
      # Inside node they point from features to frame, and from both to decisions.
      rules:
        decisions:
          files: ["**/node/decisions/**", "!$test"]
          list-mode: lax
          allow: [tapline/node/decisions/, tapline/storage]
          deny:
            - {pkg: tapline/, desc: decisions use only each other and the row types}
            - {pkg: tapline/storage/sqlite, desc: decisions build without cgo}
            - {pkg: tapline/storage/backup, desc: decisions build without cgo}
            - {pkg: github.com/mattn/go-sqlite3, desc: decisions build without cgo}
            - {pkg: os, desc: decisions do no I/O}
            - {pkg: net$, desc: decisions do no I/O}
            - {pkg: database/sql, desc: decisions do no I/O}
        frame:
          files: ["**/node/frame/**", "**/node/settings/**", "!$test"]
          list-mode: lax
          allow: [tapline/node/frame/, tapline/node/decisions/, tapline/node/settings$]
          deny:
            - {pkg: tapline/node, desc: the frame imports no feature}
        # Others build on six features. Those are in three tiers, and each imports only from a lower one.
        features:
          files: ["**/node/*/**", "!$test"]
          list-mode: lax
          allow:
            - tapline/node/frame/
            - tapline/node/decisions/
            - tapline/node/settings$
            - tapline/node/ingest$
            - tapline/node/privacy$
            - tapline/node/reports$
            - tapline/node/sdkapi$
            - tapline/node/taps$
            - tapline/node/links$
            - tapline/node/imports/linkfile
            - tapline/node/costs/costfile$
            - tapline/node/revenue/playstore$
          deny:
            - {pkg: tapline/node, desc: take what you need of it as an argument}
        first-tier:
          files: ["**/node/ingest/**", "**/node/privacy/**", "!$test"]
          list-mode: lax
          allow: [tapline/node/frame/, tapline/node/decisions/, tapline/node/settings$]
          deny:
            - {pkg: tapline/node, desc: ingest and privacy import no feature}
        second-tier:
          files: ["**/node/reports/**", "**/node/sdkapi/*.go", "**/node/taps/**", "!$test"]
          list-mode: lax
          allow: [tapline/node/frame/, tapline/node/decisions/, tapline/node/settings$, tapline/node/ingest$, tapline/node/privacy$]
          deny:
            - {pkg: tapline/node, desc: "reports, sdkapi and taps import no feature but ingest and privacy"}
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
    rules:
      - {linters: [forbidigo], path-except: ^node/decisions/}
      - {linters: [forbidigo], path: _test\.go$}

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [tapline]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
