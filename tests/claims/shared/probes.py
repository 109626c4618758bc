"""What claims compare a formula with: the costs of decisions, and the package's results."""

import numpy as np


def errors(values):
    return {i: 1 - p for i, p in enumerate(values[r"P(\omega_#\midx)"], 1)}


def risks(values):
    return dict(enumerate(values["r_#(x)"], 1))


def reject_or_not(values):
    return {"reject": values["L_r"], None: min(errors(values).values())}


def weighted_errors(values):
    """What a point adds to P_1(e) + eta P_2(e), if it is given to each class."""
    first, second = values[r"p(x\mid\omega_#)"]
    return {1: values[r"\eta"] * second, 2: first}


def g1(model, x):
    return model.discriminants(x)[0, 0]


def g1_without_constant(model, x):
    return g1(model, x) + len(x) / 2 * np.log(2 * np.pi)


def surface(name):
    return lambda model, x: getattr(model.boundary(1, 2), name)
