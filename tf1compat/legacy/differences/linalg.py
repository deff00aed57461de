"""Known differences in the signs of singular vectors and eigenvectors."""

from tf1compat.legacy.differences.difference import Difference, within

TITLE = "Signs of vectors"

OTHER_SIGNS = Difference(
    "Today's LAPACK may give some vectors of this decomposition the other sign.",
    "That matters only if the vectors are used on their own, as features or as initial weights.",
    within("numpy.linalg", "eig"),
    noted=True,
)

DIFFERENCES = [OTHER_SIGNS]
