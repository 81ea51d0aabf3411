<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="rspec" tests="3" skipped="1" failures="1" errors="0" time="0.026443" timestamp="2027-01-02T14:55:44+00:00" hostname="ci">
<properties>
<property name="seed" value="47515"/>
</properties>
<testcase classname="spec.firing_spec" name="firing heats up" file="./spec/firing_spec.rb" time="0.000081"></testcase>
<testcase classname="spec.firing_spec" name="firing holds the peak" file="./spec/firing_spec.rb" time="0.017523"><failure message="
expected: 1200
     got: 1180

(compared using ==)
" type="RSpec::Expectations::ExpectationNotMetError">Failure/Error: expect(1180).to eq(1200)

  expected: 1200
       got: 1180

  (compared using ==)
./spec/firing_spec.rb:4:in `block (2 levels) in &lt;top (required)&gt;&apos;</failure></testcase>
<testcase classname="spec.firing_spec" name="firing cools down" file="./spec/firing_spec.rb" time="0.000049"><skipped/></testcase>
</testsuite>
