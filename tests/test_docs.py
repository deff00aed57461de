"""The docs' Python samples run, and their links lead somewhere."""

import re

import pytest

from tests.harness import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])

# What the sample in watching.md takes for granted.
A_MODEL = """
import numpy as np, tensorflow as tf
from tf1compat import optimizers
x, y = np.ones((4, 1)), np.ones(4)
model = tf.keras.Sequential([tf.keras.layers.Dense(1, input_dim=1)])
model.compile(optimizers.SWATS(), "mse")
target = tf.placeholder(tf.float32, [])
loss = tf.square(tf.Variable(0.0) - target, name="loss")
train_op, feed = tf.train.GradientDescentOptimizer(0.1).minimize(loss), {target: 1}
sess = tf.InteractiveSession()
sess.run(tf.global_variables_initializer())
"""


def samples(page):
    return re.findall(r"^```python\n(.*?)^```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.M | re.S)


def test_the_optimizer_samples_train(project):
    outcome = project.python(*samples("optimizers.md"), "print('RESULT', sess.run(w).tolist())")
    assert outcome.result == pytest.approx([0.99, 1.99], abs=1e-4)  # Adam's first step is the learning rate


def test_the_activation_sample_prints_what_its_comment_says(project):
    assert project.python(*samples("running.md")).stdout == "1.15.5 False\n"


def test_the_watching_sample_records_and_plots(project):
    project.run(A_MODEL, *samples("watching.md"))
    assert project.values()["loss"] == pytest.approx([1, 0.64])
    assert (project.folder / "loss.png").exists()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
