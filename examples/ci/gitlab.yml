# Copy into .gitlab-ci.yml, and set the CI variable CLANG_IMPACT_DEB to the
# address of a clang-impact package for the image. docs/ci.md explains it.

stages: [prepare, test, merge, report]

variables:
  # Add the packages that the project needs.
  PACKAGES: g++ graphviz

default:
  image: debian:12
  before_script:
    - apt-get update && apt-get install -y ca-certificates curl
    - curl -fsSLo /tmp/clang-impact.deb "$CLANG_IMPACT_DEB"
    - apt-get install -y /tmp/clang-impact.deb $PACKAGES

.baseline: &baseline
  key: clang-impact
  paths: [main.db]
  # Merge requests read what the protected branch wrote.
  unprotect: true

.on-main: &on-main
  if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

# Every shard has to start from the same baseline.
earlier:
  stage: prepare
  rules: [*on-main]
  before_script: []
  cache: {<<: *baseline, policy: pull}
  script:
    - mkdir -p earlier
    - if [ -e main.db ]; then mv main.db earlier/; fi
  artifacts:
    paths: [earlier]
    expire_in: 1 day

record:
  stage: test
  rules: [*on-main]
  parallel: 4
  script:
    - mkdir -p shards
    # A baseline that this release refuses counts as none.
    - if clang-impact export --baseline earlier/main.db >/dev/null; then
      cp earlier/main.db "shards/$CI_NODE_INDEX.db"; fi
    - clang-impact record -p build-impact --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL"
      --baseline "shards/$CI_NODE_INDEX.db"
  # A failed test fails the job, and the shard is still good.
  artifacts:
    when: always
    paths: [shards]
    expire_in: 1 day

merge:
  stage: merge
  rules: [{<<: *on-main, when: always}]
  cache: {<<: *baseline, policy: push}
  script:
    - clang-impact merge --baseline main.db shards/*.db

# The Code Quality widget of a merge request shows only how its report differs
# from that of the target branch, so the main branch needs a report too.
review-main:
  stage: report
  rules: [{<<: *on-main, when: always}]
  allow_failure: true
  cache: {<<: *baseline, policy: pull}
  script:
    - cmake -B build -GNinja
    - clang-impact findings -p build-impact --baseline main.db --test-dir build
      --format gitlab >findings.json
  artifacts:
    reports:
      codequality: findings.json

.on-request: &on-request
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  cache: {<<: *baseline, policy: pull}

test:
  <<: *on-request
  script:
    - cmake -B build -GNinja
    - |
      clang-impact run -p build-impact --baseline main.db --test-dir build --build \
        --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --junit results.xml || {
        # Status 2 says that it could not do its work, as without a baseline.
        [ $? = 2 ] || exit 1
        cmake --build build
        ctest --test-dir build --output-on-failure --no-tests=error -j "$(nproc)" --output-junit "$PWD/results.xml"
      }
  artifacts:
    when: always
    reports:
      junit: results.xml

# It parses every unit that the change touches, so the tests do not wait for it.
review:
  <<: *on-request
  allow_failure: true
  script:
    - cmake -B build -GNinja
    - set -- -p build-impact --baseline main.db --test-dir build --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
    - clang-impact findings "$@" --format gitlab >findings.json
    - clang-impact report "$@" -o impact.html
  artifacts:
    paths: [impact.html]
    reports:
      codequality: findings.json
