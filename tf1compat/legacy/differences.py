"""Names that work, but not quite as they did. Data only; docs/compatibility.md has the detail."""

# Full old name -> how it differs.
DIFFERENT = {
    "tensorflow.set_random_seed": "gives 1.15's numbers after most ops, but not after all: see docs/seeds.md",
}
