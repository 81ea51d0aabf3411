"""Puts markup wherever users' text goes, and checks that real parsers see only text."""
import json
import os
import random
import re
import subprocess
import tempfile
import unittest
from html.parser import HTMLParser
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr

PIECES = [
    "|", "\\|", "\\\\|", "\\", "`", "``", "```", "*", "**", "_", "~~", "[x]", "[a](b)", "![a](b)",
    "<b>", "</details>", "</script>", "<!--", "]]>", "&amp;", "&", '"', "'", "#", "#12", "GH-12",
    "@someone", ":smile:", "www.example.com", "https://example.com/a", "a@example.com", "$x$",
    "1.", "1)", "-", "+", ">", "---", "[^1]", "(", ")", ":", ".", "deadbeef", "word", "合計",
]
# What a forge acts on after Markdown is parsed, unless it is in code.
FORGE_MARKUP = re.compile(r"[@#$]|:\w+:|GH-\d|\bdeadbeef\b|example")
OUR_MARKDOWN = {
    "a", "h2", "h3", "p", "ul", "li", "br", "code", "pre", "strong", "em", "details", "summary",
    "table", "thead", "tbody", "tr", "th", "td",
}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.code, self.prose = [], [], []
        self.text = ""
        self.is_in_code = False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.is_in_code = tag == "code"
        assert tag != "a" or dict(attrs)["href"].startswith("https://a.test/"), attrs

    def handle_endtag(self, tag):
        self.is_in_code = False

    def handle_data(self, data):
        (self.code if self.is_in_code else self.prose).append(data)
        self.text += data


def write(path, text):
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)


def show(*arguments):
    return subprocess.check_output([os.environ["TESTODELTA"], "show", *arguments], encoding="utf-8")


def diff(*arguments):
    result = subprocess.run([os.environ["TESTODELTA"], "diff", *arguments],
                            capture_output=True, encoding="utf-8")
    assert result.returncode == 1, result.stderr
    return result.stdout


def through_markdown(text):
    extensions = ["table", "autolink", "strikethrough", "tasklist", "footnotes"]
    command = ["cmark-gfm", "--unsafe", *(word for name in extensions for word in ("-e", name))]
    return Page(subprocess.check_output(command, input=text, encoding="utf-8"))


def arguments_for(names):
    """Each name is a test with its file, a stage, a metric, a reason or an id, and in a trace."""
    trace = escape("\n".join(["first", *names, "", *PIECES[:20], "last"]))
    for side, failure in ("baseline", ""), ("current", "<failure message={0}>{1}</failure>"):
        case = "<testcase name={0} file={0} line='1'>" + failure + "</testcase>"
        cases = "".join(case.format(quoteattr(name), trace) for name in names[:4])
        write(side, f"<testsuite>{cases}</testsuite>")
    write("policy", json.dumps({"known_failures": [{"test": "none", "reason": names[4]}],
                                "metrics": {names[5]: {"fail_above": 0}}}))
    return ["baseline", "current", "--policy=policy", f"--metric={names[5]}=1",
            f"--stage={names[6]}", f"--id={names[7]}", "--source-url=https://a.test/{file}"]


def random_names(seed):
    draw = random.Random(seed)
    names = []
    while len(names) < 8:
        name = "".join(draw.choice(PIECES) + draw.choice(["", " "])
                       for _ in range(draw.randint(1, 4))).strip()
        if name not in names and name != "*":
            names.append(name)
    return names


class LiteralText(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def check_markdown(self, names, text):
        page = through_markdown(text)
        self.assertLessEqual(set(page.tags), OUR_MARKDOWN)
        self.assertIsNone(FORGE_MARKUP.search("".join(page.prose)))
        for name in names[:4] + names[5:7]:
            self.assertIn(name, page.code)
        self.assertEqual(sum(code.startswith("first\n") and code.endswith("last\n")
                             for code in page.code), 4)
        for name in names[4], names[7]:
            self.assertIn(name, page.text)

    def test_markup_stays_text(self):
        plain_looking = ["a", "b", "c", "d", "x-deadbeef's", "1. e", "www. f", "(:g:)"]
        fenced = [f"<img src={i}> @a{'`' * count}" for i, count in enumerate(range(78, 86))]
        for names in [plain_looking, fenced, *map(random_names, range(25))]:
            with self.subTest(names=names):
                html = diff(*arguments_for(names), "--format=html",
                            "--also=markdown=out.md", "--also=junit=out.xml")
                with open("out.md", encoding="utf-8") as file:
                    self.check_markdown(names, file.read())
                page = Page(html)
                self.assertEqual(page.tags.count("script"), 1)
                self.assertEqual(page.tags.count("b"), 2)
                for name in names:
                    self.assertIn(name, page.text)
                labels = [f"--metric={names[5]}=1", f"--stage={names[6]}", f"--id={names[7]}",
                          f"--profile={names[4]}"]
                self.check_markdown(names, show("current", "--format=markdown", *labels))
                page = Page(show("current", "--format=html", *labels))
                self.assertEqual(page.tags.count("script"), 1)
                for name in names:
                    self.assertIn(name, page.text)
                cases = ElementTree.parse("out.xml").findall("testsuite[2]/testcase")
                self.assertCountEqual([case.get("name") for case in cases], names[:4])


if __name__ == "__main__":
    unittest.main()
