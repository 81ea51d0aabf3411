// For the script of the HTML report, and the one that tests it in a browser.
const browser = ['document', 'Event', 'innerWidth', 'Option', 'performance'];
const rules = [
  'eqeqeq', 'no-const-assign', 'no-dupe-class-members', 'no-dupe-keys', 'no-eval',
  'no-implied-eval', 'no-invalid-regexp', 'no-redeclare', 'no-undef', 'no-unreachable',
  'no-unused-vars', 'no-var', 'prefer-const',
];

module.exports = [{
  languageOptions: {
    ecmaVersion: 2022,
    sourceType: 'script',
    globals: Object.fromEntries(browser.map(name => [name, 'readonly'])),
  },
  rules: Object.fromEntries(rules.map(name => [name, 'error'])),
}];
