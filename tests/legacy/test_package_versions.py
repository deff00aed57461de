from importlib import metadata


def test_legacy_code_is_told_the_old_versions_and_native_code_todays(project):
    project.write("modern.py", "from importlib import metadata\nversion = metadata.version('tensorflow')")
    outcome = project.run(
        """
        import json, modern
        from importlib.metadata import distribution, metadata, version
        old = [version("tensorflow"), metadata("Keras")["Version"], distribution("tensorflow_estimator").version]
        print("RESULT", json.dumps([*old, modern.version, version("numpy")]))
        """,
        flags=["--native=modern"],
    )
    assert outcome.result == ["1.15.5", "2.2.4", "1.15.1", metadata.version("tensorflow"), metadata.version("numpy")]


def test_pkg_resources_accepts_an_old_projects_requirements(project):
    outcome = project.run("""
        import json, pkg_resources
        found = pkg_resources.require("tensorflow>=1.4,<2", "keras==2.2.4")
        print("RESULT", json.dumps([len(found), pkg_resources.get_distribution("tensorflow").version]))
    """)
    assert outcome.result == [2, "1.15.5"]
