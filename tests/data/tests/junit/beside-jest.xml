<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="6" failures="1" errors="0" time="1.282">
  <testsuite name="firing" errors="0" failures="1" skipped="1" timestamp="2027-01-02T14:52:35" time="0.673" tests="5">
    <testcase classname="firing heats up" name="firing heats up" time="0.01">
    </testcase>
    <testcase classname="firing holds the peak" name="firing holds the peak" time="0.001">
      <failure>Error: expect(received).toBe(expected) // Object.is equality

Expected: 1200
Received: 1180
    at Object.toBe (/src/kiln/test/firing.test.js:3:47)</failure>
    </testcase>
    <testcase classname="firing cools down" name="firing cools down" time="0">
      <skipped/>
    </testcase>
    <testcase classname="firing vents" name="firing vents" time="0">
    </testcase>
    <testcase classname="firing cones bends" name="firing cones bends" time="0">
    </testcase>
    <testcase classname=" has a door" name=" has a door" time="0.001">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2027-01-02T14:52:36" time="0.115" tests="1">
    <testcase classname=" stacks" name=" stacks" time="0.011">
    </testcase>
    <testcase classname=" Test execution failure: could be caused by test hooks like &apos;afterAll&apos;." name=" Test execution failure: could be caused by test hooks like &apos;afterAll&apos;." time="0">
      <failure>{&quot;message&quot;:&quot;&quot;,&quot;stack&quot;:&quot;Error: shelf is stuck\n    at Object.&lt;anonymous&gt; (/src/kiln/test/shelf.test.js:1:24)\n    at Promise.finally.completed (/src/kiln/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)\n    at new Promise (&lt;anonymous&gt;)\n    at callAsyncCircusFn (/src/kiln/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)\n    at _callCircusHook (/src/kiln/node_modules/jest-circus/build/jestAdapterInit.js:1136:40)\n    at _runTestsForDescribeBlockOnce (/src/kiln/node_modules/jest-circus/build/jestAdapterInit.js:1039:7)\n    at _runTestsForDescribeBlock (/src/kiln/node_modules/jest-circus/build/jestAdapterInit.js:824:5)\n    at run (/src/kiln/node_modules/jest-circus/build/jestAdapterInit.js:789:3)\n    at runAndTransformResultsToJestFormat (/src/kiln/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)\n    at jestAdapter (/src/kiln/node_modules/jest-circus/build/runner.js:111:19)\n    at runTestInternal (/src/kiln/node_modules/jest-runner/build/index.js:247:16)\n    at runTest (/src/kiln/node_modules/jest-runner/build/index.js:315:7)&quot;}</failure>
    </testcase>
  </testsuite>
</testsuites>