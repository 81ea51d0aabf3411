<?xml version="1.0"?>
<?xml-stylesheet type="text/xsl" href="http://check.sourceforge.net/xml/check_unittest.xslt"?>
<testsuites xmlns="http://check.sourceforge.net/ns">
  <datetime>2027-01-02 08:19:39</datetime>
  <suite>
    <title>cart</title>
    <test result="success">
      <path>.</path>
      <fn>cart.c:5</fn>
      <id>adds</id>
      <iteration>0</iteration>
      <duration>0.000010</duration>
      <description>core</description>
      <message>Passed</message>
    </test>
    <test result="failure">
      <path>.</path>
      <fn>cart.c:6</fn>
      <id>total</id>
      <iteration>0</iteration>
      <duration>-1.000000</duration>
      <description>core</description>
      <message>Assertion &apos;41 == 42&apos; failed: 41 == 41, 42 == 42</message>
    </test>
    <test result="success">
      <path>.</path>
      <fn>cart.c:7</fn>
      <id>quantity</id>
      <iteration>0</iteration>
      <duration>0.000010</duration>
      <description>core</description>
      <message>Passed</message>
    </test>
    <test result="failure">
      <path>.</path>
      <fn>cart.c:7</fn>
      <id>quantity</id>
      <iteration>1</iteration>
      <duration>-1.000000</duration>
      <description>core</description>
      <message>Assertion &apos;_i != 1&apos; failed</message>
    </test>
    <test result="error">
      <path>.</path>
      <fn>cart.c:8</fn>
      <id>crashes</id>
      <iteration>0</iteration>
      <duration>-1.000000</duration>
      <description>core</description>
      <message>Received signal 11 (Segmentation fault)</message>
    </test>
    <test result="error">
      <path>.</path>
      <fn>cart.c:9</fn>
      <id>hangs</id>
      <iteration>0</iteration>
      <duration>-1.000000</duration>
      <description>core</description>
      <message>Test timeout expired</message>
    </test>
  </suite>
  <duration>0.206677</duration>
</testsuites>
