import json
import random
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
