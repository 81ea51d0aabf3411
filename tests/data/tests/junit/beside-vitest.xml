<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="10" failures="4" errors="0" time="0.021912612">
    <testsuite name="test/door.test.js" timestamp="2027-01-02T14:52:40.559Z" hostname="ci" tests="2" failures="1" errors="0" skipped="0" time="0.003062407">
        <testcase classname="test/door.test.js" name="door &gt; hinge &gt; opens" time="0.000533676">
        </testcase>
        <testcase classname="test/door.test.js" name="hinge" time="0.001512816">
            <failure message="door is stuck" type="Error">
Error: door is stuck
 ❯ test/door.test.js:4:28
            </failure>
        </testcase>
    </testsuite>
    <testsuite name="test/firing.test.js" timestamp="2027-01-02T14:52:40.596Z" hostname="ci" tests="4" failures="1" errors="0" skipped="1" time="0.011847921">
        <testcase classname="test/firing.test.js" name="firing &gt; heats up" time="0.0005367">
        </testcase>
        <testcase classname="test/firing.test.js" name="firing &gt; holds the peak" time="0.003060906">
            <failure message="expected 1180 to be 1200 // Object.is equality" type="AssertionError">
AssertionError: expected 1180 to be 1200 // Object.is equality

- Expected
+ Received

- 1200
+ 1180

 ❯ test/firing.test.js:4:47
            </failure>
        </testcase>
        <testcase classname="test/firing.test.js" name="firing &gt; cools down" time="0">
            <skipped/>
        </testcase>
        <testcase classname="test/firing.test.js" name="firing &gt; bends" time="0.000342441">
        </testcase>
    </testsuite>
    <testsuite name="test/glaze.test.js" timestamp="2027-01-02T14:52:40.603Z" hostname="ci" tests="1" failures="1" errors="0" skipped="0" time="0">
        <testcase classname="test/glaze.test.js" name="test/glaze.test.js" time="0">
            <failure message="Cannot find module &apos;./pigments.js&apos; imported from &apos;/src/kiln/test/glaze.test.js&apos;" type="Error">
Error: Cannot find module &apos;./pigments.js&apos; imported from &apos;/src/kiln/test/glaze.test.js&apos;
 ❯ test/glaze.test.js:1:1

⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯
Serialized Error: { code: &apos;ERR_MODULE_NOT_FOUND&apos; }
Caused by: Error: Failed to load url ./pigments.js (resolved id: ./pigments.js) in /src/kiln/test/glaze.test.js. Does the file exist?
 ❯ loadAndTransform /src/kiln/node_modules/vite/dist/node/chunks/config.js:22907:33
            </failure>
        </testcase>
    </testsuite>
    <testsuite name="test/shelf.test.js" timestamp="2027-01-02T14:52:40.615Z" hostname="ci" tests="3" failures="1" errors="0" skipped="1" time="0.007002284">
        <testcase classname="test/shelf.test.js" name="shelf &gt; stacks" time="0">
            <skipped/>
        </testcase>
        <testcase classname="test/shelf.test.js" name="is flat" time="0.000911469">
        </testcase>
        <testcase classname="test/shelf.test.js" name="shelf" time="0.001060551">
            <failure message="no props" type="Error">
Error: no props
 ❯ test/shelf.test.js:3:27
            </failure>
        </testcase>
    </testsuite>
</testsuites>
