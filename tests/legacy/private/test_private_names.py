from tests.harness import ROOT

ORACLE_NAMES = ROOT / "tests" / "goldens" / "private_names.json"


def test_private_modules_hold_the_public_objects_that_they_held_in_1_15(project):
    outcome = project.run(f"""
        import importlib, json, operator
        import tensorflow as tf
        checked, absent, different = 0, [], []
        for module_name, words in json.load(open({str(ORACLE_NAMES)!r})).items():
            module = importlib.import_module(module_name)
            for word in words.split():
                name, _, public = word.partition("=")
                checked += 1
                if not hasattr(module, name):
                    absent.append(module_name + "." + name)
                elif public and getattr(module, name) is not operator.attrgetter(public)(tf):
                    different.append(module_name + "." + name)
        print("RESULT", json.dumps([checked, absent, different]))
    """)
    checked, absent, different = outcome.result
    assert checked > 1500
    assert absent == []
    assert different == []
