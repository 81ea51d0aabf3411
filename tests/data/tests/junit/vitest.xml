<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="7" failures="3" errors="0" time="0.905">
    <testsuite name="v.test.mjs" timestamp="2027-01-02T08:19:52.189Z" hostname="runner" tests="6" failures="2" errors="0" skipped="2" time="0.010585156">
        <testcase classname="v.test.mjs" name="cart &gt; adds" time="0.000488048">
        </testcase>
        <testcase classname="v.test.mjs" name="cart &gt; total" time="0.008896466">
            <failure message="got 41" type="Error">
Error: got 41
 ❯ v.test.mjs:2:64
            </failure>
        </testcase>
        <testcase classname="v.test.mjs" name="cart &gt; coupon" time="0">
            <skipped/>
        </testcase>
        <testcase classname="v.test.mjs" name="cart &gt; rounds" time="0">
            <skipped/>
        </testcase>
        <testcase classname="v.test.mjs" name="leaky &gt; works" time="0.000081322">
        </testcase>
        <testcase classname="v.test.mjs" name="leaky" time="0.000559605">
            <failure message="leak" type="Error">
Error: leak
 ❯ v.test.mjs:3:44
            </failure>
        </testcase>
    </testsuite>
    <testsuite name="w.test.mjs" timestamp="2027-01-02T08:19:52.192Z" hostname="runner" tests="1" failures="1" errors="0" skipped="0" time="0">
        <testcase classname="w.test.mjs" name="w.test.mjs" time="0">
            <failure message="import" type="Error">
Error: import
 ❯ w.test.mjs:1:7
            </failure>
        </testcase>
    </testsuite>
</testsuites>
