<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="api" timestamp="2026-03-02T02:00:01Z">
    <testcase classname="shop.OrdersApiTest" name="creates_order" time="0.05">
      <error message="connection to 127.0.0.1:5432 refused after 48 ms"/>
    </testcase>
    <testcase classname="shop.OrdersApiTest" name="lists_orders" time="0.051">
      <error message="connection to 127.0.0.1:5432 refused after 50 ms"/>
    </testcase>
    <testcase classname="shop.OrdersApiTest" name="cancels_order" time="0.047">
      <error message="connection to 127.0.0.1:5432 refused after 45 ms"/>
    </testcase>
    <testcase classname="shop.SearchApiTest" name="finds_by_name" time="0.2"/>
    <testcase classname="shop.SearchApiTest" name="rebuilds_index" time="5.1"/>
  </testsuite>
</testsuites>
