# Add to .gitlab-ci.yml, in a repository whose go.mod has entrobench as a tool:
# go get -tool github.com/entrobench/entrobench/cmd/entrobench
compression:
  image: golang:1.26
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    # A merged-results pipeline tests the merge with the target branch, so that branch is the base.
    # In other pipelines its variable is empty.
    - base="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
    - git fetch --depth=1 origin "$base"
    - >-
      go tool entrobench check testdata/ --base-ref "$base" -p ./mycoder
      -o check.txt --export junit=check.xml
  artifacts:
    when: always
    paths: [check.txt]
    reports:
      junit: check.xml
