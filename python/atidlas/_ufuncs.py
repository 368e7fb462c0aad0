"""The table of universal functions."""

import numpy as np

from atidlas._loops import Ufunc, Ways, inverting, of_any_integer, squaring, with_easy_exponents


def _numeric(way: str, masks: str | None = None) -> Ways:
    return Ways(masks, way, way, way)


def _analytic(name: str) -> Ufunc:
    return Ufunc(name, Ways(reals=name, complexes=name))


def _real(name: str, way: str) -> Ufunc:
    return Ufunc(name, Ways(reals=way))


def _ordering(name: str) -> Ufunc:
    return Ufunc(name, Ways(name, name, name), of_any_integer)


# A CPU traps on a division by 0, and on the lowest integer divided by -1.
_INTEGER_QUOTIENT = """const $T x = a, y = b;
if (y == 0 || y == -1) return (u$T)x * (u$T)y;
return x / y - (x % y != 0 && (x < 0) != (y < 0));"""
_INTEGER_POWER = """const $T x = a, y = b;
if (y < 0) return x == 1 || x == -1 ? (y & 1 ? x : 1) : 0;
u$T result = 1, factor = x;
for ($T bits = y; bits > 0; bits >>= 1, factor *= factor) result *= bits & 1 ? factor : 1;
return result;"""
_REAL_QUOTIENT = """if (b == 0) return a / b;
const $T r = fmod(a, b), q = (a - r) / b - (r != 0 && (r < 0) != (b < 0));
return q == 0 ? copysign(q, a / b) : rint(q);"""
_LOG_ADD_EXP = "return a == b ? a + log(($T)2) : fmax(a, b) + log1p(exp(-fabs(a - b)));"
_FITS = "const u$T bits = b;\nreturn bits < 8 * sizeof($T) ?"

add = Ufunc("add", _numeric("add", "logical_or"))
subtract = Ufunc("subtract", _numeric("subtract"))
multiply = Ufunc("multiply", _numeric("multiply", "logical_and"))
divide = Ufunc("divide", _numeric("divide"))
floor_divide = Ufunc("floor_divide", Ways(None, _INTEGER_QUOTIENT, _REAL_QUOTIENT))
remainder = Ufunc("remainder", Ways(None, "mod", "mod"))
power = Ufunc("power", Ways(None, _INTEGER_POWER, "pow", "pow"), with_easy_exponents)
square = Ufunc("square", _numeric("multiply"), squaring)
reciprocal = Ufunc("reciprocal", Ways(reals="divide", complexes="divide"), inverting)
negative = Ufunc("negative", _numeric("negate"))
positive = Ufunc("positive", _numeric("cast"))
absolute = Ufunc("absolute", _numeric("abs", "abs"))
conjugate = Ufunc("conjugate", _numeric("conj"))
sign = Ufunc(
    "sign", Ways(None, "return (a > 0) - (($T)a < 0);", "return isnan(a) ? a : (a > 0) - (a < 0);")
)

maximum = Ufunc("maximum", Ways("logical_or", "maximum", "maximum"))
minimum = Ufunc("minimum", Ways("logical_and", "minimum", "minimum"))
fmax = Ufunc("fmax", Ways("logical_or", "maximum", "return fmax(a, b);"))
fmin = Ufunc("fmin", Ways("logical_and", "minimum", "return fmin(a, b);"))
floor = Ufunc("floor", Ways("cast", "cast", "floor"))
ceil = Ufunc("ceil", Ways("cast", "cast", "ceil"))
trunc = Ufunc("trunc", Ways("cast", "cast", "return trunc(a);"))
rint = _real("rint", "return rint(a);")
copysign = _real("copysign", "return copysign(a, b);")

sqrt, exp, log = _analytic("sqrt"), _analytic("exp"), _analytic("log")
sin, cos, tan, tanh = _analytic("sin"), _analytic("cos"), _analytic("tan"), _analytic("tanh")
expm1, log1p = _real("expm1", "expm1"), _real("log1p", "log1p")
cbrt = _real("cbrt", "return cbrt(a);")
exp2 = _real("exp2", "return exp2(a);")
log2 = _real("log2", "return log2(a);")
log10 = _real("log10", "return log10(a);")
logaddexp = _real("logaddexp", _LOG_ADD_EXP)
hypot = _real("hypot", "return hypot(a, b);")
sinh = _real("sinh", "return sinh(a);")
cosh = _real("cosh", "return cosh(a);")
arcsin = _real("arcsin", "return asin(a);")
arccos = _real("arccos", "return acos(a);")
arctan = _real("arctan", "return atan(a);")
arctan2 = _real("arctan2", "return atan2(a, b);")
arcsinh = _real("arcsinh", "return asinh(a);")
arccosh = _real("arccosh", "return acosh(a);")
arctanh = _real("arctanh", "return atanh(a);")
erf = Ufunc("erf", Ways(reals="erf"), model=np.exp)
sigmoid = Ufunc("sigmoid", Ways(reals="sigmoid"), model=np.exp)
gelu = Ufunc("gelu", Ways(reals="gelu"), model=np.exp)

equal = Ufunc("equal", _numeric("equal", "equal"), of_any_integer)
not_equal = Ufunc("not_equal", _numeric("not_equal", "not_equal"), of_any_integer)
less, less_equal = _ordering("less"), _ordering("less_equal")
greater, greater_equal = _ordering("greater"), _ordering("greater_equal")
_NEVER, _ALWAYS = "return false;", "return true;"
isnan = Ufunc("isnan", Ways(_NEVER, _NEVER, "return isnan(a);", "return any(isnan(a));"))
isinf = Ufunc("isinf", Ways(_NEVER, _NEVER, "return isinf(a);", "return any(isinf(a));"))
isfinite = Ufunc(
    "isfinite", Ways(_ALWAYS, _ALWAYS, "return isfinite(a);", "return all(isfinite(a));")
)

logical_and = Ufunc("logical_and", Ways("logical_and"))
logical_or = Ufunc("logical_or", Ways("logical_or"))
logical_xor = Ufunc("logical_xor", Ways("return a != b;"))
logical_not = Ufunc("logical_not", Ways("logical_not"))
bitwise_and = Ufunc("bitwise_and", Ways("logical_and", "return a & b;"))
bitwise_or = Ufunc("bitwise_or", Ways("logical_or", "return a | b;"))
bitwise_xor = Ufunc("bitwise_xor", Ways("not_equal", "return a ^ b;"))
invert = Ufunc("invert", Ways("logical_not", "return ~a;"))
left_shift = Ufunc("left_shift", Ways(None, f"{_FITS} (u$T)a << bits : 0;"))
right_shift = Ufunc("right_shift", Ways(None, f"{_FITS} a >> bits : -(($T)a < 0);"))
