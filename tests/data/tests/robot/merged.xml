<?xml version="1.0" encoding="UTF-8"?>
<robot generator="Rebot 7.5b2.dev1 (Python 3.11.2 on linux)" generated="2027-01-02T14:58:26.640468" rpa="false" schemaversion="5">
<suite id="s1" name="Kiln" source="/src/kiln/kiln">
<suite id="s1-s1" name="Firing" source="/src/kiln/kiln/firing.robot">
<test id="s1-s1-t1" name="Heats Up" line="2">
<kw name="Run Keyword And Ignore Error" owner="BuiltIn">
<kw name="Fail" owner="BuiltIn">
<msg time="2027-01-02T14:58:22.133771" level="FAIL">not yet</msg>
<arg>not yet</arg>
<status status="FAIL" start="2027-01-02T14:58:22.133583" elapsed="0.000290">not yet</status>
</kw>
<arg>Fail</arg>
<arg>not yet</arg>
<status status="PASS" start="2027-01-02T14:58:22.133313" elapsed="0.000620"/>
</kw>
<tag>gas</tag>
<tag>slow</tag>
<status status="PASS" start="2027-01-02T14:58:22.132884" elapsed="0.001112"/>
</test>
<test id="s1-s1-t2" name="Holds The Peak" line="5">
<kw name="Should Be Equal" owner="BuiltIn">
<arg>1200</arg>
<arg>1200</arg>
<status status="PASS" start="2027-01-02T14:58:26.503642" elapsed="0.000245"/>
</kw>
<status status="PASS" start="2027-01-02T14:58:26.503220" elapsed="0.000761">*HTML* &lt;span class="merge"&gt;Test has been re-executed and results merged.&lt;/span&gt;&lt;hr&gt;&lt;span class="new-status"&gt;New status:&lt;/span&gt; &lt;span class="pass"&gt;PASS&lt;/span&gt;&lt;br&gt;&lt;hr&gt;&lt;span class="old-status"&gt;Old status:&lt;/span&gt; &lt;span class="fail"&gt;FAIL&lt;/span&gt;&lt;br&gt;&lt;span class="old-message"&gt;Old message:&lt;/span&gt; 1180 != 1200&lt;br&gt;</status>
</test>
<test id="s1-s1-t3" name="Cools Down" line="7">
<kw name="Skip" owner="BuiltIn">
<msg time="2027-01-02T14:58:22.135222" level="SKIP">too hot</msg>
<arg>too hot</arg>
<status status="SKIP" start="2027-01-02T14:58:22.135056" elapsed="0.000202">too hot</status>
</kw>
<status status="SKIP" start="2027-01-02T14:58:22.134905" elapsed="0.000426">too hot</status>
</test>
<status status="PASS" elapsed="0.002299"/>
</suite>
<suite id="s1-s2" name="Shelf" source="/src/kiln/kiln/shelf.robot">
<test id="s1-s2-t1" name="Stacks" line="4">
<kw name="No Operation" owner="BuiltIn">
<status status="PASS" start="2027-01-02T14:58:26.504933" elapsed="0.000134"/>
</kw>
<status status="FAIL" start="2027-01-02T14:58:26.504789" elapsed="0.000329">*HTML* &lt;span class="merge"&gt;Test has been re-executed and results merged.&lt;/span&gt;&lt;hr&gt;&lt;span class="new-status"&gt;New status:&lt;/span&gt; &lt;span class="fail"&gt;FAIL&lt;/span&gt;&lt;br&gt;&lt;span class="new-message"&gt;New message:&lt;/span&gt; Parent suite teardown failed:
shelf is stuck&lt;br&gt;&lt;hr&gt;&lt;span class="old-status"&gt;Old status:&lt;/span&gt; &lt;span class="fail"&gt;FAIL&lt;/span&gt;&lt;br&gt;&lt;span class="old-message"&gt;Old message:&lt;/span&gt; Parent suite teardown failed:
shelf is stuck&lt;br&gt;</status>
</test>
<kw name="Fail" owner="BuiltIn" type="TEARDOWN">
<msg time="2027-01-02T14:58:26.505485" level="FAIL">shelf is stuck</msg>
<arg>shelf is stuck</arg>
<status status="FAIL" start="2027-01-02T14:58:26.505281" elapsed="0.000295">shelf is stuck</status>
</kw>
<status status="FAIL" elapsed="0.000624">Suite teardown failed:
shelf is stuck</status>
</suite>
<status status="FAIL" elapsed="0.002923"/>
</suite>
<statistics>
<total>
<stat pass="2" fail="1" skip="1">All Tests</stat>
</total>
<tag>
<stat pass="1" fail="0" skip="0">gas</stat>
<stat pass="1" fail="0" skip="0">slow</stat>
</tag>
<suite>
<stat name="Kiln" id="s1" pass="2" fail="1" skip="1">Kiln</stat>
<stat name="Firing" id="s1-s1" pass="2" fail="0" skip="1">Kiln.Firing</stat>
<stat name="Shelf" id="s1-s2" pass="0" fail="1" skip="0">Kiln.Shelf</stat>
</suite>
</statistics>
<errors>
</errors>
</robot>
