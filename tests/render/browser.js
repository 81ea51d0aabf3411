// Uses the report of browser.sh as a reader would, and leaves the outcome in the title.
{
  const search = document.querySelector('input');
  const rows = () => [...document.querySelectorAll('.filtered:not([hidden]) tbody tr')];
  const names = () => rows().filter(row => !row.className).map(row => row.cells[0].textContent);
  const type = text => {
    search.value = text;
    search.dispatchEvent(new Event('input'));
    return document.querySelector('output').value;
  };
  const faults = [];
  const expect = (what, got, wanted) => {
    if (String(got) !== String(wanted))
      faults.push(`${what} is ${got}, not ${wanted}`);
  };

  expect('the verdict', document.querySelector('h1').textContent, 'FAIL');
  expect('a small first layout', document.querySelectorAll('*').length < 1000, true);
  expect('sideways scrolling', document.documentElement.scrollWidth > innerWidth, false);
  expect('what was fetched', performance.getEntriesByType('resource').length, 0);

  const before = names().length;
  expect('the button', document.querySelector('button').textContent, '\u2026 and 4,990 more');
  document.querySelector('button').click();
  expect('what a click adds', names().length - before, 200);

  // It is both newly failing and added.
  expect('the count for a name', type('CASE_4999'), '2 found');
  expect('the rows for a name', names(), ['case_4999', 'case_4999']);
  expect('the count for a message', type('refused'), '5,000 found');
  expect('the count for both', type('refused case_499'), '11 found');
  expect('the count for our own markup', type('class'), '0 found');
  type('<b>');
  expect('a name with markup', names(), 'z <\/script>\x3c!-- <b>bold</b> &amp; "q"');
  type('');
  expect('the rows without a filter', names().length, before);

  const sections = document.querySelector('select');
  sections.value = 'Lost (1)';
  sections.dispatchEvent(new Event('change'));
  expect('the rows of one section', names(), 'old');

  document.title = faults.join('; ') || 'all is well';
}
