"""Generated NumPy programs: chains of operators and functions over arrays and scalars of every common type."""

from generated_programs import main

PRELUDE = """
import numpy as np

def floats(dtype):
    return np.array([0.1, 0.7, 2.5, -1.3], dtype)

def integers(dtype):
    return np.array([3, 100, 7, 3], dtype)

def square(dtype):
    return np.array([[4, 1, 0, 2], [1, 5, 1, 0], [0, 1, 6, 1], [2, 0, 1, 7]], dtype)
"""

FLOATS = ["'f2'", "'f4'", "'f4'", "'f4'", "'f8'"]
INTEGERS = ["'u1'", "'u1'", "'i1'", "'i2'", "'u2'", "'i4'", "'u4'", "'i8'", "'u8'", "'?'"]
NUMBERS = "1 2 3 (-1) 100 255 256 (-200) 70000 2**40 0.1 0.7 0.5 2.0 1e-8 255.0 1e5 1e40 True".split()
OPERATORS = "+ + - - * * * / / / // % < <= > >= == != & |".split()
IN_PLACE = "+= -= *= /= //= %=".split()
BINARY = "add subtract multiply divide floor_divide mod maximum minimum fmax less greater_equal equal".split()
# `%s` is an array, and stays one.
ELEMENTWISE = """
    np.abs(%s); np.sqrt(abs(%s)); np.square(%s); np.floor(%s); np.ceil(%s); np.trunc(%s); np.round(%s); np.sign(%s);
    np.cumsum(%s); np.sort(%s); np.argsort(%s); %s.argsort(); np.array(%s); np.asarray(list(%s)); %s.astype('f4');
    %s ** 2; abs(%s) ** 0.5; np.power(%s, 2); %s[::-1]; np.nan_to_num(%s); np.fix(%s); np.zeros_like(%s);
    np.gradient(%s); np.rint(%s); np.polyval([0.5, 2], %s); np.argpartition(%s, 1)
"""
REDUCTIONS = """
    %s.mean(); %s.std(); %s.sum(); %s.max(); %s.min(); %s[0]; %s[1]; np.mean(%s); np.std(%s); np.var(%s); np.sum(%s);
    np.max(%s); np.median(%s); sum(%s); sum(x for x in %s); np.average(%s); np.ptp(%s);
    np.percentile(%s, 50); np.quantile(%s, 0.25); np.nanmean(%s); np.argmax(%s); np.count_nonzero(%s); np.prod(%s)
"""
OF_SCALARS = "np.sqrt(abs(%s)); abs(%s); np.array(%s); %s ** 2; np.float32(%s); float(%s); np.floor(%s); np.square(%s)"
# Only ever last, since their results have other shapes, or digits that depend on the processor.
ENDINGS = """
    np.unique(%s); np.unique(%s, return_counts=True); np.fft.fft(%s); np.fft.rfft(%s); np.histogram(%s, 3);
    np.diff(%s); np.outer(%s, [1, 2]); np.pad(%s, 1, 'constant'); np.linalg.solve(square('f4'), %s); repr(list(%s));
    np.percentile(%s, [25, 75]); np.cov(%s); np.interp([0.5], range(4), %s); np.convolve(%s, [1, 2]);
    square('f4').dot(%s); np.linalg.norm(%s); np.histogram(%s, 'auto'); np.meshgrid(%s, [1]); np.where(%s); str(%s);
    np.argsort(np.tile(%s, 9)); np.partition(np.tile(%s, 9), 20); np.tile(%s, (4, 1))[[[0, 1], [2, 3]]]
"""


# An array, then a scalar.
WITH_SCALARS = """
    np.r_[%s, %s]; np.kron(%s, %s); np.select([floats('f4') > 1], [%s], %s); np.choose([0, 1, 0, 1], [%s, %s]);
    np.einsum('i,->i', %s, %s); (np.ma.array(%s) * %s).data; np.result_type(%s, %s); np.full_like(%s, 3) == %s;
    np.append(%s, %s); np.dot(%s, %s); np.isclose(%s, %s); np.copysign(%s, %s); np.trapz(%s, dx=%s)
"""


def one_of(draws, templates):
    return draws.choice([each.strip() for each in templates.split(";")])


def array(draws, depth):
    kind = draws.random()
    if depth == 0:
        return "floats(%s)" % draws.choice(FLOATS) if kind < 0.6 else "integers(%s)" % draws.choice(INTEGERS)
    inner = array(draws, depth - 1)
    if kind < 0.2:
        return one_of(draws, ELEMENTWISE) % ("(%s)" % inner)
    if kind < 0.3:
        template = one_of(draws, "np.clip(%s, %s, %s); (%s).clip(%s, %s); np.where(%s > 1, %s, %s)")
        return template % (inner, draws.choice([scalar, array])(draws, 0), scalar(draws, depth - 1))
    other = draws.choice([scalar, scalar, scalar, array])(draws, draws.randint(0, depth - 1))
    return combine(draws, *draws.choice([(inner, other), (inner, other), (other, inner)]))


def scalar(draws, depth):
    kind = draws.random()
    if depth == 0:
        if kind < 0.5:
            return draws.choice(NUMBERS).replace("2**40", "(2**40)")
        return "np.sqrt(%d)" % draws.randint(2, 9) if kind < 0.6 else "%s[%d]" % (array(draws, 0), draws.randint(0, 3))
    if kind < 0.4:
        return one_of(draws, REDUCTIONS) % ("(%s)" % array(draws, depth - 1))
    if kind < 0.55:
        return one_of(draws, OF_SCALARS) % ("(%s)" % scalar(draws, depth - 1))
    return combine(draws, scalar(draws, depth - 1), scalar(draws, draws.randint(0, depth - 1)))


def combine(draws, left, right):
    if draws.random() < 0.25:
        return "np.%s(%s, %s)" % (draws.choice(BINARY), left, right)
    return "(%s %s %s)" % (left, draws.choice(OPERATORS), right)


def program(draws):
    kind, depth = draws.random(), draws.randint(1, 3)
    value = draws.choice([array, scalar])
    if kind < 0.15:
        target = draws.choice(["result", "box[0]"])
        start, operator, step = value(draws, depth - 1), draws.choice(IN_PLACE), scalar(draws, depth - 1)
        return "box = [0]; {0} = {1}; {0} {2} {3}; {0} {2} {3}; result = {0}".format(target, start, operator, step)
    if kind < 0.25:
        return "result = " + one_of(draws, ENDINGS) % array(draws, depth - 1)
    if kind < 0.35:
        return "result = " + one_of(draws, WITH_SCALARS) % (array(draws, depth - 1), scalar(draws, depth - 1))
    if kind < 0.4:
        ends = scalar(draws, depth - 1), scalar(draws, 0), draws.choice(["None", "None", "int", "'f4'"])
        return "result = np.linspace(%s, %s, 4, dtype=%s)" % ends
    if kind < 0.5:
        return "a = %s; b = %s; result = %s" % (
            value(draws, depth - 1),
            scalar(draws, 1),
            combine(draws, "a", "b"),
        )
    return "result = " + value(draws, depth)


main(PRELUDE, program, 1000)
