# Copy to .github/workflows/, and set the repository variable CLANG_IMPACT_DEB to
# the address of a clang-impact package for the runner. docs/ci.md explains it.
name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CLANG_IMPACT_DEB: ${{ vars.CLANG_IMPACT_DEB }}
  # Add the packages that the project needs.
  PACKAGES: g++ graphviz

jobs:
  # Every shard has to start from the same baseline.
  earlier:
    if: github.event_name == 'push'
    runs-on: ubuntu-24.04
    outputs:
      key: ${{ steps.cache.outputs.cache-matched-key }}
    steps:
      - id: cache
        uses: actions/cache/restore@v4
        with:
          path: main.db
          key: clang-impact-${{ github.sha }}
          restore-keys: clang-impact-
          lookup-only: true

  record:
    needs: earlier
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v4
      - &install
        name: Install
        run: |
          curl -fsSLo "$RUNNER_TEMP/clang-impact.deb" "$CLANG_IMPACT_DEB"
          sudo apt-get update
          xargs sudo apt-get install -y "$RUNNER_TEMP/clang-impact.deb" <<<"$PACKAGES"
      - if: needs.earlier.outputs.key != ''
        uses: actions/cache/restore@v4
        with:
          path: main.db
          key: ${{ needs.earlier.outputs.key }}
          fail-on-cache-miss: true
      - name: Record
        run: |
          mkdir -p shards
          # A baseline that this release refuses counts as none.
          if clang-impact export --baseline main.db >/dev/null; then mv main.db "shards/$SHARD.db"; fi
          clang-impact record -p build-impact --shard "$SHARD/$SHARDS" --baseline "shards/$SHARD.db"
      # A failed test fails the job, and the shard is still good.
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shards
          retention-days: 1

  merge:
    needs: record
    if: ${{ !cancelled() && github.event_name == 'push' }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - *install
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
          path: shards
      - name: Merge
        run: clang-impact merge --baseline main.db shards/*.db
      - uses: actions/cache/save@v4
        with:
          path: main.db
          key: clang-impact-${{ github.sha }}-${{ github.run_attempt }}

  test:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    env:
      # The commit that the pull request's merge commit is made on.
      BASE: HEAD^
    steps:
      - &checkout
        uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - *install
      - &baseline
        uses: actions/cache/restore@v4
        with:
          path: main.db
          key: clang-impact-${{ github.event.pull_request.base.sha }}
          restore-keys: clang-impact-
      - name: Test
        run: |
          cmake -B build -GNinja
          clang-impact run -p build-impact --baseline main.db --test-dir build --build --base "$BASE" || {
            # Status 2 says that it could not do its work, as without a baseline.
            [ $? = 2 ] || exit 1
            cmake --build build
            ctest --test-dir build --output-on-failure --no-tests=error -j "$(nproc)"
          }

  # It parses every unit that the change touches, so the tests do not wait for it.
  review:
    if: github.event_name == 'pull_request'
    continue-on-error: true
    runs-on: ubuntu-24.04
    env:
      BASE: HEAD^
    steps:
      - *checkout
      - *install
      - *baseline
      - name: Review
        if: hashFiles('main.db') != ''
        run: |
          cmake -B build -GNinja
          options=(-p build-impact --baseline main.db --test-dir build --base "$BASE")
          clang-impact findings "${options[@]}" --format github
          clang-impact findings "${options[@]}" --format markdown >>"$GITHUB_STEP_SUMMARY"
          clang-impact report "${options[@]}" -o impact.html
      - if: hashFiles('impact.html') != ''
        uses: actions/upload-artifact@v4
        with:
          name: impact
          path: impact.html
