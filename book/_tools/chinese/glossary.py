"""One term for one thing: a passage with a term of the glossary has the glossary's Chinese."""

import re
from collections.abc import Iterator

from .compare import words

# A sentence may leave these parts of a term out, as in 先验 for 先验概率.
OPTIONAL = r"^超(?=二次)|(?<=..)(概率|函数|矩阵|分布|密度|决策|判决|分类器| ?曲线)$"
# Names that other books use for the same things.
RIVALS = {
    "决策面": "决策边界|分界面|判别面",
    "决策域": "决策区域|判决域|判决区域",
    "判别函数": "鉴别函数|判决函数",
    "马氏距离": "马哈拉诺比斯",
    "最大似然": "极大似然",
    "错误率": "误差率|误判率|误分类率",
    "阈值": "门限",
}


class Glossary:
    def __init__(self, notation: str) -> None:
        self.terms: dict[str, str] = {}
        rows = re.findall(r"^\| (.*?) \| ([^|]*[\u4e00-\u9fff][^|]*) \|", notation, re.MULTILINE)
        for english, chinese in rows:
            names, others = english.split(", "), chinese.split("、")
            self.terms |= zip(names, others * (len(names) // len(others)), strict=True)

    def faults(self, english: str, chinese: str) -> Iterator[str]:
        for term, ours in self.terms.items():
            if term[:-1].lower() not in english.lower():  # far quicker than the search below
                continue
            pattern = re.sub("y$", "(y|ies)", re.escape(term))
            used = re.search(rf"(?i)(?<![\w-]){pattern}s?\b", words(english))
            if used and re.sub(OPTIONAL, "", ours) not in chinese:
                yield f'the glossary has {ours} for "{term}"'
        for ours, rivals in RIVALS.items():
            if found := re.search(rivals, chinese):
                yield f"the book says {ours}, not {found[0]}"
