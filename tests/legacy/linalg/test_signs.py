"""Where the old signs cannot be had, the user is told. The case `vector_signs` checks those that can."""

from tests.legacy.seeds.test_notes import assert_notes_at_marked_lines


def test_only_a_decomposition_with_unknown_signs_is_told(project):
    assert_notes_at_marked_lines(
        project,
        """
        import numpy as np, scipy.linalg
        a = np.random.RandomState(0).randn(200, 200)
        np.linalg.svd(a), np.linalg.svd(a[:6]), np.linalg.eigh(a), np.linalg.eigh(a[:6, :6])
        np.linalg.svd(np.zeros((3, 3))), np.linalg.svd(np.ones((4, 4))), np.linalg.svd(a[:4, :4] * 1e200)
        np.linalg.svd(a[:100, :120], compute_uv=False), scipy.linalg.eigh(a, eigvals_only=True)
        np.linalg.svd(a[:100, :120])  # told: other sign
        np.linalg.svd(a[:4, :4] + 1j)  # told: other sign
        np.linalg.eig(a[:6, :6])  # told: other sign
        scipy.linalg.svd(a[:6].astype("float32"))  # told: other sign
        scipy.linalg.eigh(a)  # told: other sign
        """,
    )
