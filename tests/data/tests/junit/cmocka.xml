<?xml version="1.0" encoding="UTF-8" ?>
<testsuites>
  <testsuite name="cart" time="0.000" tests="4" failures="1" errors="1" skipped="1" >
    <testcase name="adds" time="0.000" >
    </testcase>
    <testcase name="total" time="0.000" >
      <failure><![CDATA[0x29 != 0x2a
cm.c:6: error: Failure!]]></failure>
    </testcase>
    <testcase name="coupon" time="0.000" >
      <skipped/>
    </testcase>
    <testcase name="adds" time="0.000" >
      <failure><![CDATA[Test setup failed]]></failure>
    </testcase>
  </testsuite>
</testsuites>
<testsuites>
  <testsuite name="stored" time="0.000" tests="0" failures="0" errors="1" skipped="0" >
  </testsuite>
</testsuites>
<testsuites>
  <testsuite name="leaky" time="0.000" tests="1" failures="0" errors="0" skipped="0" >
    <testcase name="adds" time="0.000" >
    </testcase>
  </testsuite>
</testsuites>
