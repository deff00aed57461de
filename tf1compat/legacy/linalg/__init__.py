"""The signs of singular vectors and eigenvectors, which mathematics leaves open and newer libraries choose anew."""
