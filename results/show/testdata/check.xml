<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="entrobench" tests="3" failures="2" skipped="1">
    <testcase classname="other" name="alice.txt">
      <failure message="size regressed failed crashed">size regressed failed crashed</failure>
      <system-out>size regressed failed crashed&#xA;only sizes were compared: speed and memory were not tested&#xA;</system-out>
    </testcase>
    <testcase classname="mine" name="alice.txt">
      <failure message="encode time regressed +25.00% +25.0..+25.0%; encode best time regressed +25.03% +25.0..+25.0%; encode CPU time regressed +25.02% +25.0..+25.0%">encode time regressed +25.00% +25.0..+25.0%; encode best time regressed +25.03% +25.0..+25.0%; encode CPU time regressed +25.02% +25.0..+25.0%</failure>
      <system-out>size improved -1.79%&#xA;encode time regressed +25.00% +25.0..+25.0%&#xA;encode best time regressed +25.03% +25.0..+25.0%&#xA;encode CPU time regressed +25.02% +25.0..+25.0%&#xA;encode start unchanged +0.00% -0.0..+0.0%&#xA;encode allocations unchanged +0.00% -0.0..+0.0%&#xA;encode allocated unchanged +0.00% -0.0..+0.0%&#xA;encode peak memory unchanged +0.00% -0.0..+0.0%&#xA;encode memory kept unchanged +0.00% -0.0..+0.0%&#xA;decode time unchanged +0.00% -0.0..+0.0%&#xA;decode best time unchanged +0.00% -0.0..+0.0%&#xA;decode CPU time unchanged +0.00% -0.0..+0.0%&#xA;decode start unchanged +0.00% -0.0..+0.0%&#xA;decode allocations unchanged +0.00% -0.0..+0.0%&#xA;decode allocated unchanged +0.00% -0.0..+0.0%&#xA;decode peak memory unchanged +0.00% -0.0..+0.0%&#xA;decode memory kept unchanged +0.00% -0.0..+0.0%&#xA;</system-out>
    </testcase>
    <testcase classname="added" name="alice.txt">
      <skipped message="size new new">size new new</skipped>
      <system-out>size new new&#xA;only sizes were compared: speed and memory were not tested&#xA;</system-out>
    </testcase>
  </testsuite>
</testsuites>
