<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="entrobench" tests="14" failures="1" skipped="1">
    <testcase classname="zstd:level=3" name="alice.txt"></testcase>
    <testcase classname="lz4" name="alice.txt"></testcase>
    <testcase classname="zstd:level=3" name="=table|1.csv"></testcase>
    <testcase classname="lz4" name="=table|1.csv"></testcase>
    <testcase classname="exec:xz" name="alice.txt"></testcase>
    <testcase classname="exec:xz" name="=table|1.csv"></testcase>
    <testcase classname="mine" name="alice.txt">
      <failure message="byte 7 differs: 3 &lt; 4">byte 7 differs: 3 &lt; 4</failure>
    </testcase>
    <testcase classname="mine" name="=table|1.csv">
      <skipped message="needs text">needs text</skipped>
    </testcase>
    <testcase classname="order0" name="alice.txt"></testcase>
    <testcase classname="order0" name="=table|1.csv"></testcase>
    <testcase classname="zstd:level=3" name="markov:seed=1"></testcase>
    <testcase classname="order0" name="markov:seed=1"></testcase>
    <testcase classname="zstd:level=3" name="markov:seed=2"></testcase>
    <testcase classname="order0" name="markov:seed=2"></testcase>
  </testsuite>
</testsuites>
