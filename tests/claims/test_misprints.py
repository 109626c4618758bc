"""The checker passes harmless rewriting, and says where and why it fails."""

from dataclasses import replace

import pytest

from tests.checker import printed
from tests.checker.algebra import Refuted
from tests.checker.inline import Holds, Term
from tests.checker.kinds import Equal, Slip
from tests.checker.printed import Unreadable
from tests.checker.worlds import CASE_1, CASE_2, CASE_3, CLASSES
from tests.claims import about


def check(label, latex, prove=False):
    book = printed.book() | {label: replace(printed.book()[label], latex=latex)}
    for claim in about(label):
        claim.check(book, prove)
    return len(about(label))


@pytest.mark.parametrize(
    ("label", "latex"),
    [
        (
            "21",
            r"x_{0} = -\ln\left( \frac{P(\omega_i)}{P(\omega_j)} \right)"
            r"\frac{\sigma^2 \Delta}{\Delta^T\Delta} \;+\; \frac{\mu_j + \mu_{i}}{2}",
        ),
        ("15", r"g_i(x) = \ln P\left(\omega_i\right) + (2x - \mu_i)^\top\mu_i / (2\sigma^{2})"),
        ("6", r"\left|\Sigma_i\right| = (\sigma^2)^d"),
        ("7", r"\Sigma_i^{-1} = \frac1{\sigma^2}\,I"),
        ("6", r"\lvert\Sigma_i\rvert = \bigl(\sigma^d\bigr) \cdot \left\{\sigma^d\right\}."),
        ("7", r"\Sigma_i^{-1} \\[4pt] = \tfrac{1}{\sigma^2}\:I^{\top},"),
        ("4", r"\frac12 g_i(x) - \frac{g_j(x)}{2} = 0"),
        ("2-14", r"\text{decide } \omega_2 \text{ if } P(\omega_1\mid x) < \frac12"),
    ],
)
def test_harmless_rewriting_passes(label, latex):
    assert check(label, latex) > 0


def test_a_failure_names_the_page_the_equation_and_a_counterexample():
    with pytest.raises(Refuted, match=r"(?s)05-case-1.ipynb, equation \(21\).*example: .*mu1 = "):
        check("21", r"x_0 = \frac{1}{2}(\mu_i+\mu_j)")


@pytest.mark.parametrize(
    ("label", "right", "wrong"),
    [
        ("25", r"P(\omega_i)", r"P(\omega_1)"),
        ("5", r"\Sigma_j^{-1}", r"\Sigma_2^{-1}"),
        ("2-24", "N_i-1", "N_1-1"),
        ("2-22", "^{N_i}", "^7"),
        ("N2", r"(2\pi)", r"2\pi"),
        ("E7", r"\le", "<"),
        ("E8", r"\le", "<"),
        ("R2", r"\ge", ">"),
        ("R1", "=", r"\ge"),
        ("13", "=", r"\sim"),
        ("E10", r"\frac{1}{8}", r"\frac{1}{24}"),
        ("26", r"\frac{1}{2}", r"\frac{1}{12}"),
        ("15", r"\ln P(\omega_i)", r"\lvert\ln P(\omega_i)\rvert"),
        ("M4", "N-c", "N-3"),
        ("M5", "{d}", "{5}"),
        ("2-11", "^{c}", "^{3}"),
        ("L6", r"\eta", r"\frac{P(\omega_2)}{P(\omega_1)}"),
        ("E18", "1-u", "u"),
    ],
)
def test_typing_errors_are_refuted(label, right, wrong):
    with pytest.raises(Refuted):
        check(label, printed.book()[label].latex.replace(right, wrong, 1))


def test_a_claim_must_name_printed_formulas():
    with pytest.raises(Unreadable, match=r"needs \(99\)"):
        Equal("15", "99", CASE_1).check(printed.book())


def test_a_surface_must_keep_its_sides():
    with pytest.raises(Refuted, match="sides are swapped"):
        check("19", r"w^T(x_0-x) = 0")


def test_an_error_beyond_the_seventh_digit_is_refuted():
    with pytest.raises(Refuted):
        check("6", r"\lvert\Sigma_i\rvert = \sigma^{2d}(1 + 9^{-27})")


def test_the_symbolic_proof_catches_what_the_examples_cannot():
    true_from_three_to_five = r"\lvert\Sigma_i\rvert = \sigma^{2d+(d-3)(d-4)(d-5)}"
    check("6", true_from_three_to_five)
    with pytest.raises(Refuted, match="symbolic"):
        check("6", true_from_three_to_five, prove=True)


@pytest.mark.parametrize(
    ("label", "latex", "message"),
    [
        ("20", r"w = \nabla\Delta", r"(?s)05-case-1.ipynb, equation \(20\).*nabla.*\^"),
        ("20", r"w = I(\Delta)", "looks like a function"),
        ("20", r"w = q", "q has no meaning"),
        ("6", r"q = \sigma", "nothing checks the definition of q"),
        (
            "9",
            r"g_i(x) = \mu_i^Tx/\sigma^2 - \frac{\mu_i^T\mu_i}{2\sigma^2} + \ln P(\omega_i), q = 1",
            "q",
        ),
        ("27", r"g_i(x) = \bar x_i^T\Sigma^{-1}x", "bar x_i has no meaning"),
        ("6", r"\lvert\Sigma_i\rvert = \sigma^21", "a number follows a factor"),
        ("7", r"\Sigma_i^{-1} = \frac1{\sigma^2}1\,1I", "a number follows a factor"),
        ("7", r"\Sigma_i^{-1} = I/\sigma\sigma", "not clear what divides"),
    ],
)
def test_what_cannot_be_read_fails_and_says_where(label, latex, message):
    with pytest.raises(Unreadable, match=message):
        check(label, latex)


def test_a_term_is_a_piece_of_its_formula():
    Term("3").check(r"-\frac d2\ln2\pi")
    with pytest.raises(Refuted):
        Term("3").check(r"-\frac d4\ln2\pi")


def test_a_score_can_be_taken_at_another_point():
    at_the_mean = r"g_i(\mu_i) = \ln P(\omega_i)"
    with pytest.raises(Unreadable, match=r"needs the formula for g_i\(x\).*using="):
        Holds(CASE_2).check(at_the_mean)
    Holds(CASE_2, using="22").check(at_the_mean)
    with pytest.raises(Refuted):
        Holds(CASE_2, using="22").check(r"g_i(\mu_j) = \ln P(\omega_i)")
    with pytest.raises(Unreadable, match="has no meaning"):  # the world has it only at x
        Holds(CLASSES, using="2").check(r"g_i(0) = g_i(x)")
    Holds(CASE_3, using="2 1").check(r"g_i(2x-x) = g_i(x)")


def test_a_correct_formula_is_no_slip():
    with pytest.raises(Refuted, match="nothing refutes it"):
        Slip("21", "21", about("21")).check(printed.book())
