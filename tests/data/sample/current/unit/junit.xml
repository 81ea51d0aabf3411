<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="unit" timestamp="2026-03-02T02:00:00Z">
    <testcase classname="shop.CartTest" name="adds_item" time="0.011"/>
    <testcase classname="shop.CartTest" name="removes_item" time="0.01"/>
    <testcase classname="shop.CartTest" name="applies_coupon" time="0.029">
      <failure message="expected 90.00 but was 100.00"/>
    </testcase>
    <testcase classname="shop.ReceiptTest" name="prints_receipt" time="0.021"/>
    <testcase classname="shop.PriceTest" name="rounds_half_up" time="0.004"/>
    <testcase classname="shop.PriceTest" name="converts_currency" time="0.017"/>
    <testcase classname="shop.PriceTest" name="adds_tax" time="0.006"/>
  </testsuite>
</testsuites>
