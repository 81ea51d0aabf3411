<?xml version="1.0" encoding="utf-8" standalone="no"?>
<test-results name="C:\ci\bin\Shop.Tests.dll" total="3" errors="1" failures="1" not-run="1" date="2026-03-01" time="09:00:00">
  <environment nunit-version="2.6.4" machine-name="runner" />
  <test-suite type="Assembly" name="C:\ci\bin\Shop.Tests.dll" executed="True" result="Failure" success="False" time="1,500">
    <results>
      <test-suite type="TestFixture" name="CartTest" executed="True" result="Failure" success="False" time="0,020">
        <results>
          <test-case name="Shop.CartTest.Adds(1.5)" executed="True" result="Success" success="True" time="0,012" />
          <test-case name="Shop.CartTest.Total" executed="True" result="Failure" success="False" time="0,003">
            <failure><message><![CDATA[Expected: 42]]></message></failure>
          </test-case>
          <test-case name="Shop.CartTest.Loads" executed="True" result="Error" success="False" time="0,001" />
          <test-case name="Shop.CartTest.Coupon" executed="False" result="Ignored" />
        </results>
      </test-suite>
    </results>
  </test-suite>
</test-results>
