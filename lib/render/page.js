'use strict';
const nav = document.querySelector('nav');
const [field, chooser, tally] = nav.children;
const references = {'&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#10;': ' ', '&#91;': '['};
let words = [];

const textOf = line => line.replace(/<[^>]*>/g, ' ')
  .replace(/&[#\w]+;/g, found => references[found] ?? ' ').toLowerCase();
const number = count => count.toLocaleString('en');

// A block keeps its rows as lines of markup, and lays out a page of them at a time.
class Block {
  constructor(element) {
    this.element = element;
    this.body = element.querySelector('tbody');
    this.store = element.querySelector('script');
    this.wasOpen = element.open;
    this.body.onclick = event => this.extend(event.target.dataset.group);
    this.parse();
    this.filter();
  }
  parse() {
    const lines = this.store ? this.store.text.trim().split('\n')
      : [...this.body.rows].map(row => row.outerHTML);
    this.end = lines.at(-1).startsWith('<tr class="rest end"') ? lines.pop() : '';
    this.groups = [];
    for (const line of lines) {
      const isHead = line.startsWith('<tr class="group"');
      if (isHead || !this.groups.length)
        this.groups.push({head: isHead ? line : '', rows: [], rest: ''});
      if (line.startsWith('<tr class="rest"'))
        this.groups.at(-1).rest += line;
      else if (!isHead)
        this.groups.at(-1).rows.push(line);
    }
  }
  filter() {
    this.most = +this.body.dataset.groups;
    this.found = [];
    for (const group of this.groups) {
      let rows = group.rows;
      const head = words.length ? textOf(group.head) : '';
      const wanted = words.filter(word => !head.includes(word));
      if (wanted.length) {
        group.texts ||= rows.map(textOf);
        rows = rows.filter((_, i) => wanted.every(word => group.texts[i].includes(word)));
      }
      if (rows.length || !wanted.length)
        this.found.push({...group, rows, most: +this.body.dataset.rows});
    }
    this.draw();
    return this.found.reduce((sum, group) => sum + group.rows.length, 0);
  }
  extend(group) {
    if (group === undefined)
      return;
    (this.found[group] ?? this).most += 200;
    this.draw();
  }
  draw() {
    const more = (count, what, group) => count <= 0 ? '' :
      '<tr class="rest"><td colspan="8">' +
      `<button data-group="${group}">\u2026 and ${number(count)} more${what}</button>`;
    this.body.innerHTML = this.found.slice(0, this.most).map((group, i) =>
      group.head + group.rows.slice(0, group.most).join('') +
      more(group.rows.length - group.most, '', i) + group.rest).join('') +
      more(this.found.length - this.most, ' groups', -1) + this.end;
  }
}

const blocks = [...document.querySelectorAll('.block')].map(element => new Block(element))
  .filter(block => block.element.matches('.filtered'));

function update() {
  const chosen = blocks[chooser.selectedIndex - 1];
  let count = 0;
  words = field.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const block of blocks) {
    const isWanted = !chosen || block === chosen;
    count += isWanted ? block.filter() : 0;
    block.element.hidden = !isWanted || !block.found.length;
    block.element.open = block.wasOpen || words.length > 0 || block === chosen;
  }
  for (const charts of document.querySelectorAll('nav ~ .charts'))
    charts.hidden = words.length > 0 || Boolean(chosen);
  tally.value = words.length ? `${number(count)} found` : '';
}

for (const block of blocks)
  chooser.add(new Option(block.element.querySelector('h2').textContent));
field.oninput = chooser.onchange = update;
nav.hidden = !blocks.length;
