<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="1" failures="1" errors="1" time="0.513">
  <testsuite name="kiln" errors="0" failures="1" skipped="0" timestamp="2027-01-02T14:18:39" time="0.285" tests="1">
    <testcase classname="kiln heats" name="kiln heats" time="0.002" file="j/ok.test.js">
      <failure>Error: expect(received).toBe(expected) // Object.is equality

Expected: 2
Received: 1
    at Object.toBe (/ci/project/j/ok.test.js:1:50)
    at new Promise (&lt;anonymous&gt;)
    at runTest (/ci/project/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
  </testsuite>
  <testsuite name="j/bad.test.js" errors="1" failures="0" skipped="0" timestamp="1970-01-01T00:00:00" time="0" tests="0">
    <testcase classname="Test suite failed to run" name="j/bad.test.js" time="0" file="j/bad.test.js">
      <error>  ● Test suite failed to run

    Cannot find module &apos;nosuch&apos; from &apos;bad.test.js&apos;

    &gt; 1 | require(&apos;nosuch&apos;); test(&apos;x&apos;,()=&gt;{})
        | ^
      2 |

      at Object.require (bad.test.js:1:1)
</error>
    </testcase>
    <testcase classname="Test suite failed to run" name="j/bad.test.js" time="0" file="j/bad.test.js">
      <failure>{&quot;code&quot;:&quot;MODULE_NOT_FOUND&quot;,&quot;hint&quot;:&quot;&quot;,&quot;requireStack&quot;:[&quot;/ci/project/j/bad.test.js&quot;],&quot;siblingWithSimilarExtensionFound&quot;:false,&quot;moduleName&quot;:&quot;nosuch&quot;,&quot;_originalMessage&quot;:&quot;Cannot find module &apos;nosuch&apos; from &apos;bad.test.js&apos;&quot;}</failure>
    </testcase>
  </testsuite>
</testsuites>
