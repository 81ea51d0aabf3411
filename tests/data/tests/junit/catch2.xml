<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite errors="0" failures="2" tests="5" hostname="tbd" time="0.000" timestamp="2027-01-02T14:28:22Z">
    <testcase classname="k.global" name="heats" time="0.000" status="run"/>
    <testcase classname="k.global" name="may crack" time="0.000" status="run">
      <skipped message="TEST_CASE tagged with !mayfail"/>
      <failure message="1 == 2" type="CHECK">
FAILED:
  CHECK( 1 == 2 )
at k.cc:5
      </failure>
    </testcase>
    <testcase classname="k.global" name="cracks" time="0.000" status="run">
      <skipped message="TEST_CASE tagged with !mayfail"/>
      <failure message="1 == 2" type="CHECK">
FAILED:
  CHECK( 1 == 2 )
at k.cc:6
      </failure>
    </testcase>
    <testcase classname="k.global" name="cools" time="0.000" status="run">
      <failure message="1300 == 20" type="CHECK">
FAILED:
  CHECK( 1300 == 20 )
with expansion:
  1300 (0x514) == 20
at k.cc:7
      </failure>
    </testcase>
    <testcase classname="k.global" name="melts" time="0.000" status="run">
      <error type="TEST_CASE">
FAILED:
SIGSEGV - Segmentation violation signal
at k.cc:8
      </error>
    </testcase>
    <system-out/>
    <system-err/>
  </testsuite>
</testsuites>