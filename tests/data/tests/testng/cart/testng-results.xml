<?xml version="1.0" encoding="UTF-8"?>
<testng-results total="10" passed="4" failed="2" skipped="4">
  <reporter-output>
  </reporter-output>
  <suite started-at="2027-01-02T08:19:44Z" name="Command line suite" finished-at="2027-01-02T08:19:44Z" duration-ms="44">
    <groups>
    </groups>
    <test started-at="2027-01-02T08:19:44Z" name="Command line test" finished-at="2027-01-02T08:19:44Z" duration-ms="44">
      <class name="shop.StoredTest">
        <test-method signature="loads()[pri:0, instance:shop.StoredTest@32d992b2]" started-at="2027-01-02T08:19:44Z" name="loads" finished-at="2027-01-02T08:19:44Z" duration-ms="0" status="SKIP">
          <reporter-output>
          </reporter-output>
        </test-method> <!-- loads -->
        <test-method is-config="true" signature="connect()[pri:0, instance:shop.StoredTest@32d992b2]" started-at="2027-01-02T08:19:44Z" name="connect" finished-at="2027-01-02T08:19:44Z" duration-ms="0" status="FAIL">
          <exception class="java.lang.IllegalStateException">
            <message>
              <![CDATA[no database]]>
            </message>
            <full-stacktrace>
              <![CDATA[java.lang.IllegalStateException: no database
	at shop.StoredTest.connect(StoredTest.java:3)
]]>
            </full-stacktrace>
          </exception> <!-- java.lang.IllegalStateException -->
          <reporter-output>
          </reporter-output>
        </test-method> <!-- connect -->
      </class> <!-- shop.StoredTest -->
      <class name="shop.CartTest">
        <test-method is-config="true" signature="up()[pri:0, instance:shop.CartTest@1810399e]" started-at="2027-01-02T08:19:44Z" name="up" finished-at="2027-01-02T08:19:44Z" duration-ms="15" status="PASS">
          <reporter-output>
          </reporter-output>
        </test-method> <!-- up -->
        <test-method signature="adds()[pri:0, instance:shop.CartTest@1810399e]" started-at="2027-01-02T08:19:44Z" name="adds" finished-at="2027-01-02T08:19:44Z" duration-ms="0" status="PASS">
          <reporter-output>
          </reporter-output>
        </test-method> <!-- adds -->
        <test-method signature="flaky()[pri:0, instance:shop.CartTest@1810399e]" started-at="2027-01-02T08:19:44Z" name="flaky" finished-at="2027-01-02T08:19:44Z" duration-ms="0" status="PASS">
          <reporter-output>
          </reporter-output>
        </test-method> <!-- flaky -->
        <test-method signature="mostly()[pri:0, instance:shop.CartTest@1810399e]" started-at="2027-01-02T08:19:44Z" name="mostly" finished-at="2027-01-02T08:19:44Z" duration-ms="1" status="SUCCESS_PERCENTAGE_FAILURE">
          <exception class="java.lang.AssertionError">
            <message>
              <![CDATA[expected [true] but found [false]]]>
            </message>
            <full-stacktrace>
              <![CDATA[java.lang.AssertionError: expected [true] but found [false]
	at shop.CartTest.mostly(CartTest.java:13)
]]>
            </full-stacktrace>
          </exception> <!-- java.lang.AssertionError -->
          <reporter-output>
          </reporter-output>
        </test-method> <!-- mostly -->
        <test-method signature="coupon()[pri:0, instance:shop.CartTest@1810399e]" started-at="2027-01-02T08:19:44Z" name="coupon" finished-at="2027-01-02T08:19:44Z" duration-ms="0" status="SKIP">
          <exception class="org.testng.SkipException">
            <message>
              <![CDATA[off]]>
            </message>
            <full-stacktrace>
              <![CDATA[org.testng.SkipException: off
	at shop.CartTest.coupon(CartTest.java:9)
]]>
            </full-stacktrace>
          </exception> <!-- org.testng.SkipException -->
          <reporter-output>
          </reporter-output>
        </test-method> <!-- coupon -->
        <test-method signature="flaky()[pri:0, instance:shop.CartTest@1810399e]" started-at="2027-01-02T08:19:44Z" name="flaky" finished-at="2027-01-02T08:19:44Z" duration-ms="0" status="SKIP">
          <exception class="java.lang.AssertionError">
            <message>
              <![CDATA[expected [true] but found [false]]]>
            </message>
            <full-stacktrace>
              <![CDATA[java.lang.AssertionError: expected [true] but found [false]
	at shop.CartTest.flaky(CartTest.java:10)
]]>
            </full-stacktrace>
          </exception> <!-- java.lang.AssertionError -->
          <reporter-output>
          </reporter-output>
        </test-method> <!-- flaky -->
        <test-method signature="mostly()[pri:0, instance:shop.CartTest@1810399e]" started-at="2027-01-02T08:19:44Z" name="mostly" finished-at="2027-01-02T08:19:44Z" duration-ms="0" status="PASS">
          <reporter-output>
          </reporter-output>
        </test-method> <!-- mostly -->
        <test-method signature="quantity(int, java.lang.Object)[pri:0, instance:shop.CartTest@1810399e]" started-at="2027-01-02T08:19:44Z" name="quantity" data-provider="rows" finished-at="2027-01-02T08:19:44Z" duration-ms="0" status="PASS">
          <params>
            <param index="0">
              <value>
                <![CDATA[1]]>
              </value>
            </param>
            <param index="1">
              <value>
                <![CDATA[java.lang.Object@32709393]]>
              </value>
            </param>
          </params>
          <reporter-output>
          </reporter-output>
        </test-method> <!-- quantity -->
        <test-method signature="quantity(int, java.lang.Object)[pri:0, instance:shop.CartTest@1810399e]" started-at="2027-01-02T08:19:44Z" name="quantity" data-provider="rows" finished-at="2027-01-02T08:19:44Z" duration-ms="0" status="FAIL">
          <params>
            <param index="0">
              <value>
                <![CDATA[2]]>
              </value>
            </param>
            <param index="1">
              <value>
                <![CDATA[[I@6ebc05a6]]>
              </value>
            </param>
          </params>
          <exception class="java.lang.AssertionError">
            <message>
              <![CDATA[expected [1] but found [2]]]>
            </message>
            <full-stacktrace>
              <![CDATA[java.lang.AssertionError: expected [1] but found [2]
	at shop.CartTest.quantity(CartTest.java:12)
]]>
            </full-stacktrace>
          </exception> <!-- java.lang.AssertionError -->
          <reporter-output>
          </reporter-output>
        </test-method> <!-- quantity -->
        <test-method signature="total()[pri:0, instance:shop.CartTest@1810399e]" started-at="2027-01-02T08:19:44Z" name="total" finished-at="2027-01-02T08:19:44Z" duration-ms="0" status="FAIL">
          <exception class="java.lang.AssertionError">
            <message>
              <![CDATA[expected [42] but found [41]]]>
            </message>
            <full-stacktrace>
              <![CDATA[java.lang.AssertionError: expected [42] but found [41]
	at shop.CartTest.total(CartTest.java:8)
]]>
            </full-stacktrace>
          </exception> <!-- java.lang.AssertionError -->
          <reporter-output>
          </reporter-output>
        </test-method> <!-- total -->
        <test-method signature="unfed(int)[pri:0, instance:shop.CartTest@1810399e]" started-at="2027-01-02T08:19:44Z" name="unfed" data-provider="none" finished-at="2027-01-02T08:19:44Z" duration-ms="0" status="SKIP">
          <exception class="java.lang.RuntimeException">
            <message>
              <![CDATA[java.lang.IllegalStateException: no rows]]>
            </message>
            <full-stacktrace>
              <![CDATA[java.lang.RuntimeException: java.lang.IllegalStateException: no rows
Caused by: java.lang.IllegalStateException: no rows
	at shop.CartTest.none(CartTest.java:14)
	... 21 more
]]>
            </full-stacktrace>
          </exception> <!-- java.lang.RuntimeException -->
          <reporter-output>
          </reporter-output>
        </test-method> <!-- unfed -->
      </class> <!-- shop.CartTest -->
    </test> <!-- Command line test -->
  </suite> <!-- Command line suite -->
</testng-results>
