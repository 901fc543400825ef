# Add to .gitlab-ci.yml.
compression:
  image: golang:1.26
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    ENTROBENCH_REPOSITORY: https://github.com/entrobench/entrobench # or your own copy
  script:
    - tool="$(mktemp -d)"
    - git clone --quiet --depth=1 "$ENTROBENCH_REPOSITORY" "$tool"
    - go build -C "$tool" -o entrobench ./cmd/entrobench
    # A merged-results pipeline tests the merge with the target branch, so that branch is the base.
    # In other pipelines its variable is empty.
    - base="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
    - git fetch --depth=1 origin "$base"
    - >-
      "$tool/entrobench" check testdata/ --base-ref "$base" -p ./mycoder
      -o check.txt --export junit=check.xml
  artifacts:
    when: always
    paths: [check.txt]
    reports:
      junit: check.xml
