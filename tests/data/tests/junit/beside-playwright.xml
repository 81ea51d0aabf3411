<testsuites id="" name="" tests="7" failures="1" skipped="1" errors="0" time="4.025055999999999">
<testsuite name="firing.spec.js" timestamp="2027-01-02T14:52:44.111Z" hostname="gas" tests="6" failures="1" skipped="1" time="0.032" errors="0">
<testcase name="firing › heats up" classname="firing.spec.js" time="0.002">
</testcase>
<testcase name="firing › holds the peak" classname="firing.spec.js" time="0.021">
<system-out>
<![CDATA[
[[ATTACHMENT|../../playwright/kiln/test-results/firing-firing-holds-the-peak-gas/error-context.md]]

[[ATTACHMENT|../../playwright/kiln/test-results/firing-firing-holds-the-peak-gas-retry1/error-context.md]]
]]>
</system-out>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  [gas] › firing.spec.js:4:3 › firing › holds the peak ─────────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: 1200
    Received: 1180

      3 |   test('heats up', { tag: '@slow' }, () => {});
      4 |   test('holds the peak', () => {
    > 5 |     expect(1180).toBe(1200);
        |                  ^
      6 |   });
      7 |   test.skip('cools down', () => {});
      8 |   test('cracks', () => { test.fail(); throw new Error('as expected'); });
        at /src/kiln/test/firing.spec.js:5:18

    Error Context: ../test-results/firing-firing-holds-the-peak-gas/error-context.md

    Retry #1 ───────────────────────────────────────────────────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: 1200
    Received: 1180

      3 |   test('heats up', { tag: '@slow' }, () => {});
      4 |   test('holds the peak', () => {
    > 5 |     expect(1180).toBe(1200);
        |                  ^
      6 |   });
      7 |   test.skip('cools down', () => {});
      8 |   test('cracks', () => { test.fail(); throw new Error('as expected'); });
        at /src/kiln/test/firing.spec.js:5:18

    Error Context: ../test-results/firing-firing-holds-the-peak-gas-retry1/error-context.md
]]>
</failure>
</testcase>
<testcase name="firing › cools down" classname="firing.spec.js">
<properties>
<property name="skip" value="">
</property>
</properties>
<skipped>
</skipped>
</testcase>
<testcase name="firing › cracks" classname="firing.spec.js" time="0.008">
<properties>
<property name="fail" value="">
</property>
</properties>
<system-out>
<![CDATA[
[[ATTACHMENT|../../playwright/kiln/test-results/firing-firing-cracks-gas/error-context.md]]
]]>
</system-out>
</testcase>
<testcase name="firing › bends" classname="firing.spec.js" time="0.001">
<system-out>
<![CDATA[
[[ATTACHMENT|../../playwright/kiln/test-results/firing-firing-bends-gas/error-context.md]]
]]>
</system-out>
</testcase>
<testcase name="has a door" classname="firing.spec.js" time="0">
</testcase>
</testsuite>
<testsuite name="firing.spec.js" timestamp="2027-01-02T14:52:44.111Z" hostname="electric" tests="1" failures="0" skipped="0" time="0.001" errors="0">
<testcase name="firing › heats up" classname="firing.spec.js" time="0.001">
</testcase>
</testsuite>
</testsuites>