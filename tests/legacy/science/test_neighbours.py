import json
import random
import re
from importlib.util import find_spec

import numpy as np
import pytest

from tests.harness import ROOT, approximately
from tests.legacy.science import three_way

SCRIPT = ROOT / "tests" / "goldens" / "science_neighbours.py"


@pytest.mark.skipif(not all(map(find_spec, ("networkx", "pandas", "yaml"))), reason="needs the dev extra")
def test_pandas_networkx_and_yaml_give_the_old_results(project):
    outcome = project.tf1compat("run", SCRIPT, fresh=True)
    assert outcome.result == approximately(json.loads(SCRIPT.with_suffix(".json").read_text()))


@pytest.mark.skipif(not all(map(find_spec, ("h5py", "networkx", "PIL", "sklearn"))), reason="needs the dev extra")
def test_programs_get_the_old_result_or_a_note(project):
    verdicts = three_way.check(project, "neighbour_programs")
    assert len(verdicts[three_way.OLD]) > 500


@pytest.mark.parametrize("imports", ["rich.console", "sklearn.cluster, pandas, scipy.stats, matplotlib.pyplot, keras"])
def test_an_import_leaves_the_generators_where_they_were(project, imports):
    pytest.importorskip(imports.partition(".")[0])
    outcome = project.run(
        f"""
        import json, random, numpy as np
        random.seed(0), np.random.seed(0)
        import {imports}
        print("RESULT", json.dumps([random.random(), np.random.rand()]))
        """,
        fresh=True,
    )
    assert outcome.result == [random.Random(0).random(), np.random.RandomState(0).rand()]


def test_librosa_tells_of_what_has_changed_and_draws_a_wave(project):
    outcome = project.run("""
        import json, librosa, librosa.display, numpy as np
        y = np.sin(np.arange(3000.0))
        librosa.stft(y, pad_mode="reflect"), librosa.stft(y, center=False)
        librosa.stft(y)
        librosa.effects.time_stretch(y, 2)
        print("RESULT", int(librosa.display.waveplot(y, 100).axes.get_xlim()[1]))
    """)
    assert outcome.result in (29, 30, 31)  # seconds
    assert re.findall(r"main\.py:(\d+): (librosa\S* \w+)", outcome.stderr) == [
        ("4", "librosa mirrors"),
        ("5", "librosa's constant"),
    ]


def test_opencv_has_the_names_of_its_second_release(project):
    outcome = project.run("""
        import json, cv2, cv2.cv as cv
        box = sorted(cv.BoxPoints(((2, 2), (2, 4), 0)))
        print("RESULT", json.dumps([cv2.cv.CV_CAP_PROP_FPS, cv.CV_FOURCC(*"MJPG"), cv2.CV_LOAD_IMAGE_COLOR, box]))
    """)
    assert outcome.result == [5, int.from_bytes(b"MJPG", "little"), 1, [[1, 0], [1, 4], [3, 0], [3, 4]]]


@pytest.mark.parametrize(("release", "is_told"), [("0.17.3", False), ("0.26.2", True)])
def test_a_later_gym_gets_a_note_that_points_to_install(project, release, is_told):
    project.write("gym/__init__.py", f"__version__ = {release!r}\ndef make(name): return name")
    outcome = project.run("import gym; print('RESULT', gym.make(1))", flags=["--native=gym"])
    assert outcome.result == 1
    assert ("tf1compat install gym==0.17.3" in outcome.stderr) is is_told
