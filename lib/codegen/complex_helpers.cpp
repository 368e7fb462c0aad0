#include <array>

#include "codegen/helper_tables.hpp"

// At zeros, infinities and NaN the functions follow Annex G of the C standard.

namespace atidlas::codegen {
namespace {

using enum element_type;

constexpr auto table = std::to_array<helper>({
    {"from_pairs", c64, c128, "$T $name(const $P pairs)", "return ($T){pairs.even, pairs.odd};"},
    {"to_pairs", c64, c128, "$P $name(const $T z)",
     "$P pairs = 0;\npairs.even = z.re;\npairs.odd = z.im;\nreturn pairs;"},
    {"conj", c64, c128, unary, "return ($T){z.re, -z.im};"},
    {"multiply", c64, c128, binary,
     "return ($T){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};"},
    // As in BLAS, a real factor scales each part, so an infinite one leaves the other alone.
    {"scale", c64, c128, binary, R"(
      const $T product = multiply_$T(a, b);
      return ($T){a.im == 0 || b.im == 0 ? a.re * b.re : product.re,
                  a.im == 0 && b.im == 0 ? b.im * copysign(($R)(1), a.re) : a.im == 0 ? a.re * b.im : b.im == 0 ? a.im * b.re : product.im};)"},
    {"exponent", c64, c128, exponent_signature,
     "return max(exponent_$R(z.re), exponent_$R(z.im));"},
    {"ldexp", c64, c128, ldexp_signature,
     "return ($T){ldexp_$R(z.re, power), ldexp_$R(z.im, power)};"},
    {"shrunk", c64, c128, unary, "return ($T){shrunk_$R(z.re), shrunk_$R(z.im)};"},
    {"mean", c64, c128, mean_signature,
     "return ($T){mean_$R(sum.re, shrunk.re, count), mean_$R(sum.im, shrunk.im, count)};"},
    // Both are divided by the larger part of `b` first, so that no square overflows. A large `a` is
    // halved meanwhile, so that its sums do not. A real `b` divides each part on its own.
    {"divide", c64, c128, binary, R"(
      const $R larger = fabs(b.re) < fabs(b.im) ? b.im : b.re;
      const $R smaller = fabs(b.re) < fabs(b.im) ? b.re : b.im;
      const $R ratio = smaller == 0 ? smaller : isinf(smaller) ? sign(smaller) * sign(larger) : smaller / larger;
      const $R u = 1 / (1 + ratio * ratio), v = ratio * u;
      const $R unit = fabs(a.re) + fabs(a.im) < INFINITY ? ($R)(1) : ($R)(0.5f), back = 3 - 2 * unit;
      const $R c = (fabs(b.re) < fabs(b.im) ? v : u) * unit, d = (fabs(b.re) < fabs(b.im) ? u : v) * unit;
      return ($T){(b.im == 0 ? a.re * c : a.re * c + a.im * d) / larger * back,
                  (b.im == 0 ? a.im * c : a.im * c - a.re * d) / larger * back};)"},
    // Scaling by a square of 2 keeps the sum in range, and subnormal parts exact.
    {"sqrt", c64, c128, unary, R"(
      const $R unit = fmax(fabs(z.re), fabs(z.im)) > 1 ? ($R)(2) : ($R)(0x1p-30f);
      const $R x = fabs(z.re) / (unit * unit), y = z.im / (unit * unit);
      const $R larger = isinf(y) ? fabs(y) : sqrt((x + hypot(x, y)) / 2) * unit;
      const $R smaller = larger == 0 || isinf(y) ? larger : fabs(z.im) / (2 * larger);
      return ($T){z.re < 0 ? smaller : larger, copysign(z.re < 0 ? larger : smaller, z.im)};)"},
    // Where e^x nears overflow it is applied in two halves, as its product with a cosine may not.
    {"exp", c64, c128, unary, R"(
      const $R first = exp(z.re > 80 ? z.re / 2 : z.re), second = z.re > 80 ? first : ($R)(1);
      const $R angle = z.re == -INFINITY && !isfinite(z.im) ? ($R)(0) : z.im;
      return ($T){z.re == INFINITY && !isfinite(z.im) ? z.re : cos_$R(angle) * first * second,
                  angle == 0 ? angle : sin_$R(angle) * first * second};)"},
    // Near the unit circle the real part comes from x^2 + y^2 - 1, with the squares' rounding
    // errors.
    {"log", c64, c128, unary, R"(
      const $R x = fmax(fabs(z.re), fabs(z.im)), y = fmin(fabs(z.re), fabs(z.im));
      const $R xx = x * x, yy = y * y, excess = (xx - 1 + yy) + (fma(x, x, -xx) + fma(y, y, -yy));
      const $R unit = x > 0x1p60f ? ($R)(0.5f) : x < 0x1p-60f ? ($R)(0x1p60f) : ($R)(1);
      const $R twos = x > 0x1p60f ? ($R)(1) : x < 0x1p-60f ? ($R)(-60) : ($R)(0);
      const $R size = hypot(z.re * unit, z.im * unit);
      return ($T){twos == 0 && size > 0.7f && size < 1.5f ? log1p(excess) / 2 : log(size) + twos * log(($S)(2)),
                  atan2(z.im, z.re)};)"},
    {"log2", c64, c128, unary, R"(
      const $T w = log_$T(z);
      return ($T){w.re / log(($S)(2)), w.im / log(($S)(2))};)"},
    {"log10", c64, c128, unary, R"(
      const $T w = log_$T(z);
      return ($T){w.re / log(($S)(10)), w.im / log(($S)(10))};)"},
    {"log1p", c64, c128, unary, R"(
      const $T w = log_$T(($T){1 + z.re, z.im});
      const $R excess = fma(z.re, z.re, fma(z.im, z.im, 2 * z.re));
      return ($T){fabs(z.re) + fabs(z.im) < 0.5f ? log1p_$R(excess) / 2 : w.re, w.im};)"},
    {"expm1", c64, c128, unary, R"(
      const $T w = exp_$T(z);
      const $R sine = sin_$R(z.im / 2), fall = 2 * sine * sine;
      return ($T){fabs(z.re) < 1 ? expm1_$R(z.re) * (1 - fall) + (0 - fall) : w.re - 1, w.im};)"},
    // z / |z|. One infinite part gives the direction, and two give none.
    {"sign", c64, c128, unary, R"(
      const $R size = fmax(fabs(z.re), fabs(z.im));
      const $R x = isinf(z.re) && !isinf(z.im) ? copysign(($R)(1), z.re) : z.re / size;
      const $R y = isinf(z.im) && !isinf(z.re) ? copysign(($R)(1), z.im) : z.im / size;
      const $R length = sqrt(x * x + y * y);
      return ($T){z.re == 0 && z.im == 0 ? size : x / length, z.re == 0 && z.im == 0 ? size : y / length};)"},
    {"pow", c64, c128, binary, R"(
      const $T power = exp_$T(scale_$T(b, log_$T(a)));
      const $R of_zero = b.re > 0 ? ($R)(0) : ($R)(NAN);
      return ($T){b.re == 0 && b.im == 0 ? ($R)(1) : a.re == 0 && a.im == 0 ? of_zero : power.re,
                  b.re == 0 && b.im == 0 ? ($R)(0) : a.re == 0 && a.im == 0 ? of_zero : power.im};)"},
    // a cosh(y) + i b sinh(y), where a and b are the sine and cosine of an angle in some order.
    {"hyperbolic", c64, c128, "$T $name(const $R a, const $R b, const $R y)", R"(
      const $R second = fabs(y) > 80 ? exp(fabs(y) / 2) : ($R)(1);
      const $R even = fabs(y) > 80 ? second / 2 : cosh(y), odd = fabs(y) > 80 ? copysign(even, y) : sinh(y);
      return ($T){a == 0 ? a : a * even * second,
                  b == 0 ? b * copysign(($R)(1), y) : y == 0 ? y * copysign(($R)(1), b) : b * odd * second};)"},
    {"sin", c64, c128, unary, R"(
      const $T w = hyperbolic_$T(sin_$R(z.re), cos_$R(z.re), z.im);
      return ($T){w.re, isinf(z.im) && !isfinite(z.re) ? z.im : w.im};)"},
    {"cos", c64, c128, unary, R"(
      const $T w = hyperbolic_$T(cos_$R(z.re), -sin_$R(z.re), z.im);
      return ($T){isinf(z.im) && !isfinite(z.re) ? fabs(z.im) : w.re, w.im};)"},
    // Kahan's form. Past 20 the real part is 1 in any precision, and the square would overflow.
    {"tanh", c64, c128, unary, R"(
      const $R x = fabs(z.re) > 20 ? copysign(($R)(20), z.re) : z.re;
      const $R t = tan_$R(isinf(z.re) && !isfinite(z.im) ? ($R)(0) : z.im);
      const $R s = sinh(x), beta = 1 + t * t, below = 1 / beta + s * s;
      return ($T){x == 0 ? x : sqrt(1 + s * s) * s / below,
                  t == 0 ? t : t / beta / below * exp(2 * (fabs(x) - fabs(z.re)))};)"},
    {"tan", c64, c128, unary, R"(
      const $T turned = tanh_$T(($T){-z.im, z.re});
      return ($T){turned.im, -turned.re};)"},
    {"sinc", c64, c128, unary, R"(
      const $T angle = {z.re * $pi, z.im * $pi}, w = divide_$T(sin_$T(angle), angle);
      return ($T){z.re == 0 && z.im == 0 ? ($R)(1) : w.re, z.re == 0 && z.im == 0 ? z.im : w.im};)"},
    {"sinh", c64, c128, unary, R"(
      const $T turned = sin_$T(($T){z.im, z.re});
      return ($T){turned.im, turned.re};)"},
    {"cosh", c64, c128, unary, "return cos_$T(($T){-z.im, z.re});"},
    // Kahan's forms (1987), whose sums never cancel. The sine's real part is `re`, the cosine's is
    // `im`, and `stretch` is the size of their imaginary parts.
    {"arcs", c64, c128, "$T $name(const $T z, $R* const stretch)", R"(
      const $R y = fabs(z.im), size = fmax(fabs(z.re), y);
      const $T s = sqrt_$T(($T){1 - z.re, -y}), t = sqrt_$T(($T){1 + z.re, y});
      *stretch = size > 0x1p60f ? log_$T(z).re + log(($S)(2)) : asinh_$R(s.re * t.im - s.im * t.re);
      return ($T){z.re == 0 ? z.re : atan2(z.re, size > 0x1p60f ? y : s.re * t.re - s.im * t.im),
                  z.re == 0 ? ($R)($pi / 2) : size > 0x1p60f ? atan2(y, z.re) : 2 * atan2(s.re, t.re)};)"},
    {"asin", c64, c128, unary, R"(
      $R stretch;
      const $T angles = arcs_$T(z, &stretch);
      return ($T){angles.re, copysign(stretch, z.im)};)"},
    {"acos", c64, c128, unary, R"(
      $R stretch;
      const $T angles = arcs_$T(z, &stretch);
      return ($T){angles.im, copysign(stretch, -z.im)};)"},
    {"asinh", c64, c128, unary, R"(
      const $T turned = asin_$T(($T){z.im, z.re});
      return ($T){turned.im, turned.re};)"},
    {"acosh", c64, c128, unary, R"(
      const $T w = acos_$T(z);
      return ($T){fabs(w.im), copysign(w.re, z.im)};)"},
    // Far out it is 1/z and a quarter turn. Near 1, the square of the distance could vanish.
    {"atanh", c64, c128, unary, R"(
      const $R x = fabs(z.re), y = z.im, size = fmax(x, fabs(y)), distance = hypot(1 - x, y);
      const $R length = hypot(x / 2, y / 2), far = isinf(size) ? ($R)(0) : x / length / 4 / length;
      const $R near = distance < 0.5f ? log_$T(($T){1 + x, y}).re - log_$T(($T){1 - x, y}).re
                                      : log1p_$R(4 * x / (distance * distance)) / 2;
      const $R quarter = isnan(y) ? y : copysign(($R)($pi / 2), y);
      const $R angle = isinf(size) || (size > 0x1p60f && !isnan(x)) ? quarter : atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2;
      return ($T){x == 0 ? z.re : copysign(size > 0x1p60f ? far : near / 2, z.re), angle};)"},
    {"atan", c64, c128, unary, R"(
      const $T turned = atanh_$T(($T){z.im, z.re});
      return ($T){turned.im, turned.re};)"},
});

}  // namespace

std::span<const helper> complex_helpers() { return table; }

}  // namespace atidlas::codegen
