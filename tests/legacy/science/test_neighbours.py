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


def test_librosa_takes_its_old_arguments_and_tells_of_its_new_defaults(project):
    # Like librosa, this makes its functions on first use, and takes their options by name only.
    project.write(
        "librosa/__init__.py",
        """
        def __getattr__(name):
            def stft(y, *, n_fft=2048, center=True, pad_mode="constant"):
                return n_fft
            def resample(y, *, orig_sr, target_sr, res_type="soxr_hq"):
                return [orig_sr, target_sr, res_type]
            if name not in ("resample", "stft"):
                raise AttributeError(name)
            return locals()[name]
        """,
    )
    outcome = project.run(
        """
        import json, librosa
        results = [librosa.stft([0], 8, False), librosa.stft([0], pad_mode="reflect"), librosa.resample([0], 2, 2)]
        results += [librosa.stft([0], 4)]
        results += [librosa.resample([0], 2, 1)]
        print("RESULT", json.dumps(results))
        """,
        flags=["--native=librosa"],
    )
    assert outcome.result == [8, 2048, [2, 2, "soxr_hq"], 4, [2, 1, "soxr_hq"]]
    told = re.findall(r"main\.py:\d+: librosa (\w+)", outcome.stderr)
    assert told == ["pads", "resamples"]
