"""`patching.calls`, in a process of its own since it changes NumPy's classes for good."""


def test_interceptions_stack_and_are_undone(project):
    outcome = project.python("""
        import json, numpy as np
        from tf1compat.patching import calls

        def tagging(tag):
            return lambda todays: lambda *arguments, **keywords: [tag, todays(*arguments, **keywords)]

        def report():
            return [str(np.ones(1, int) % 2), str(np.ndim(a=[1])), int(np.negative(1)), int(np.negative.__call__(1))]

        reports = [report()]
        targets = ["numpy:remainder", "numpy:ndim", "numpy:ndim"]
        undoings = [calls.intercept(target, "a test", tagging(tag)) for tag, target in enumerate(targets)]
        reports.append(report())
        for undo in reversed(undoings):
            undo()
        try:
            calls.intercept("numpy:array", "a test", tagging(0))
        except TypeError as error:
            print("RESULT", json.dumps([*reports, report(), str(error)]))
    """)
    before, during, after, refusal = outcome.result
    assert before == after == ["[1]", "1", -1, -1]
    assert during == ["[0, array([1])]", "[2, [1, 1]]", -1, -1]
    assert refusal.startswith("numpy:array is not a compiled function")
