<?xml version="1.0" encoding="UTF-8"?>
<testng-results total="2" passed="1" failed="1" skipped="0">
  <reporter-output>
  </reporter-output>
  <suite started-at="2027-01-02T14:19:56Z" name="Command line suite" finished-at="2027-01-02T14:19:56Z" duration-ms="22">
    <groups>
      <group name="kiln">
        <method signature="KilnTest.cools()[pri:0, instance:KilnTest@59e84876]" name="cools" class="KilnTest"/>
        <method signature="KilnTest.heats()[pri:0, instance:KilnTest@59e84876]" name="heats" class="KilnTest"/>
      </group> <!-- kiln -->
      <group name="fast">
        <method signature="KilnTest.heats()[pri:0, instance:KilnTest@59e84876]" name="heats" class="KilnTest"/>
      </group> <!-- fast -->
    </groups>
    <test started-at="2027-01-02T14:19:56Z" name="Command line test" finished-at="2027-01-02T14:19:56Z" duration-ms="22">
      <class name="KilnTest">
        <test-method signature="cools()[pri:0, instance:KilnTest@59e84876]" started-at="2027-01-02T14:19:56Z" name="cools" finished-at="2027-01-02T14:19:56Z" duration-ms="8" status="FAIL">
          <exception class="java.lang.AssertionError">
            <message>
              <![CDATA[expected [20] but found [1300]]]>
            </message>
            <full-stacktrace>
              <![CDATA[java.lang.AssertionError: expected [20] but found [1300]
	at KilnTest.cools(KilnTest.java:4)
]]>
            </full-stacktrace>
          </exception> <!-- java.lang.AssertionError -->
          <reporter-output>
          </reporter-output>
        </test-method> <!-- cools -->
        <test-method signature="heats()[pri:0, instance:KilnTest@59e84876]" started-at="2027-01-02T14:19:56Z" name="heats" finished-at="2027-01-02T14:19:56Z" duration-ms="0" status="PASS">
          <reporter-output>
          </reporter-output>
        </test-method> <!-- heats -->
      </class> <!-- KilnTest -->
    </test> <!-- Command line test -->
  </suite> <!-- Command line suite -->
</testng-results>
