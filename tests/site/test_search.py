"""The search, asked as students ask."""

import re

from playwright.sync_api import expect

from tests.site.reader import article, each_edition
from tests.support import ROOT, SITE, pages, prose

# The start of the page that must come first, and of its anchor where only one will do.
QUERIES = {
    "01": [
        "prior",
        "posterior",
        "likelihood ratio",
        "bayes rule",
        "先验概率",
        "false positive",
        "贝叶斯",
        "先验",
    ],
    "02": ["Mahalanobis distance", "mahalonobis", "whitening", "马氏距离", "什么是协方差矩阵"],
    "04": ["decision boundary", "discriminant function", "判别函数"],
    "05": ["minimum distance classifier", "hyperplane", "chapter 5", "第5章", "第五章"],
    "06": ["LDA", "case 2", "第2种情况", "linear discriminant analysis"],
    "07": ["QDA", "qda"],
    "08": ["Bhattacharyya", "chernoff bound", "bhatt"],
    "09": ["ROC", "loss function", "Neyman-Pearson", "reject option", "最小风险"],
    "10": ["cross validation", "singular matrix", "regularization", "留一法"],
    "01#the-two-kinds": ["第2类错误", "第二类错误"],
    "01#no-rule": ["P(e)"],
    "02-": ["正太分布", "马式距离"],
    "11": ["第十一章", "第 11 章"],
    "teaching": ["习题答案"],
    "downloads": ["install", "pdf"],
    "05#eq-21": ["eq. (21)", "（21）", "(21)", "equation 21", "21", "式(21)", "Eq.21", "公式２１"],
    "03#eq-2-18": ["2-18", "(2.18)", "2–18"],
    "01#eq-r1": ["R1", "(r1)"],
    "09#figure-9-2": ["Figure 9.2", "fig 9-2", "图9.2"],
    "api#bayes.error_rate": ["error_rate", "bayes.error_rate()"],
    "command-line": ["--decimal", "missing values NaN", "save predictions", "csv中文乱码"],
    "01#before": ["difference between prior and posterior"],
    "02#uncorrelated": ["does zero correlation imply independence"],
    "11#are-the-classes-normal": ["check if data is gaussian"],
}
OTHER_WORDS = {"Exercise": ["Ex. ", "练习"], "Problem": ["习题 "]}


def first_results(visit, queries, edition=SITE):
    tab = visit("search", folder=edition)
    found = tab.evaluate("all => all.map((q) => bookSearch.find(q).results[0]?.url ?? '')", queries)
    return dict(zip(queries, found))


@each_edition
def test_what_teaches_it_comes_first(visit, edition):
    """The Chinese edition is asked only in Chinese."""
    places = {query: place for place, queries in QUERIES.items() for query in queries}
    asked = [query for query in places if edition == SITE or not query.isascii()]
    missed = {
        query: url
        for query, url in first_results(visit, asked, edition).items()
        if not re.match(f"book/{places[query].replace('#', '.*#')}", url)
    }
    assert missed == {}


def test_every_number_finds_its_place(visit):
    wanted = {}
    for page in pages():
        numbered = [("eq", tag) for tag in re.findall(r"\\tag\{(.+?)\}", prose(page))]
        numbered += re.findall(r"\*\*(Figure|Exercise|Problem) (\d+\.\d+)", prose(page))
        for kind, number in numbered:
            anchor = f"{kind}-{number}".lower().replace(".", "-")
            for word in [f"{kind} ", *OTHER_WORDS.get(kind, [])]:
                wanted.setdefault(f"{word}{number}", f"book/{page.stem}.html#{anchor}")
    wanted |= {"(99)": "", "第 99 章": "", "Figure 9.99": "", "zzzzqq": ""}
    assert first_results(visit, list(wanted)) == wanted


def test_every_chinese_term_finds_the_page_that_the_glossary_links_to(visit):
    wanted = {}
    for row in article(ROOT / "book" / "notation.md").select("#glossary tbody tr"):
        term = re.split("[、，,；]", row.select("td")[1].text)[0]
        wanted[term] = f"book/{row.a['href'].partition('#')[0]}"
    found = first_results(visit, list(wanted))
    assert {term: url.partition("#")[0] for term, url in found.items()} == wanted


def test_from_a_page_to_an_excerpt_and_on_to_the_section(visit):
    tab = visit("index")
    tab.locator(".search-button__button:visible").click()
    tab.keyboard.type("whitening\n")
    first, field = tab.locator("#results li").first, tab.locator(".bd-search-container input")
    expect(first.locator("p mark").first).to_have_text(re.compile("whiten", re.IGNORECASE))
    field.fill("zzzzqq")
    expect(tab.locator("#no-results")).to_be_visible()
    field.fill("eq. (21)")
    expect(first.locator(".math:has(mjx-math) .eqno")).to_have_text("(21)")
    first.get_by_role("link").click()
    expect(tab.locator("#eq-21")).to_be_in_viewport()
    tab.evaluate("MathJax.startup.promise.then(() => document.fonts.ready)")
