<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="entrobench" tests="2" failures="0" skipped="0">
    <testcase classname="zstd:level=3" name="alice.txt"></testcase>
    <testcase classname="lz4" name="alice.txt"></testcase>
  </testsuite>
</testsuites>
