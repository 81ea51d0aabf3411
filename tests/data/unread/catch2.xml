<?xml version="1.0" encoding="UTF-8"?>
<Catch name="c">
  <Group name="c">
    <TestCase name="opens" filename="c.cpp" line="2">
      <Expression success="false" type="CHECK" filename="c.cpp" line="2">
        <Original>
          1 == 2
        </Original>
        <Expanded>
          1 == 2
        </Expanded>
      </Expression>
      <OverallResult success="false"/>
    </TestCase>
    <OverallResults successes="0" failures="1" expectedFailures="0"/>
    <OverallResultsCases successes="0" failures="1" expectedFailures="0"/>
  </Group>
  <OverallResults successes="0" failures="1" expectedFailures="0"/>
  <OverallResultsCases successes="0" failures="1" expectedFailures="0"/>
</Catch>
