"""How legacy source becomes code: one parser, one finder and loader, and the transforms that they apply in order."""
