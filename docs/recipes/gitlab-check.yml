# Add to .gitlab-ci.yml, in a repository whose go.mod has entrobench as a tool:
# go get -tool github.com/entrobench/entrobench/cmd/entrobench
compression:
  image: golang:1.26
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - git fetch --depth=1 origin "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
    - >-
      go tool entrobench check testdata/ --base-ref "$CI_MERGE_REQUEST_DIFF_BASE_SHA" -p ./mycoder
      -o check.txt --export junit=check.xml
  artifacts:
    when: always
    paths: [check.txt]
    reports:
      junit: check.xml
