import matplotlib
import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

import bayes

matplotlib.use("Agg")
settings.register_profile("seeded", derandomize=True, max_examples=25, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture
def train():
    return bayes.datasets.worked_example()[0]


@pytest.fixture
def test():
    return bayes.datasets.worked_example()[1]


@pytest.fixture
def model(train):
    return bayes.fit(train.X, train.y)
