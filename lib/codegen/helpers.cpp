#include "codegen/helpers.hpp"

#include <fmt/core.h>

#include <array>
#include <ranges>

#include "codegen/render.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"

namespace atidlas::codegen {
namespace {

using enum element_type;

/// A function for the types from `first` to `last`, at any width. `$T` is the type, `$R` its real
/// part, `$S` one lane of that, `$w` the width as a suffix, `$P` a vector of as many pairs, and
/// `$f` the bare name.
struct helper {
  std::string_view name;
  element_type first;
  element_type last;
  std::string_view signature;
  std::string_view body;
  std::string_view scalar_body{};  ///< Where a width of 1 needs another.
};

constexpr std::string_view unary = "$T $name(const $T z)";
constexpr std::string_view binary = "$T $name(const $T a, const $T b)";

// In PoCL 3.1, one float of 2^23 or more in a vector spoils sin, cos and tan of its small
// neighbours. Vectors that come anywhere near that go lane by lane.
constexpr helper periodic(std::string_view name) {
  return {name, f32, f64, unary, R"(
    if (all(fabs(z) < 0x1p20f)) return $f(z);
    $S lanes[$w];
    vstore$w(z, 0, lanes);
    for (int l = 0; l < $w; ++l) lanes[l] = $f(lanes[l]);
    return vload$w(0, lanes);)", "return $f(z);"};
}

/// Each may use those before it.
constexpr auto helpers = std::to_array<helper>({
    // These need no half arithmetic. A scalar goes through a vector, which may alias anything.
    {"from_f16", f32, f32, "$T $name(const ushort$w bits)",
     "return vload_half$w(0, (const half*)&bits);",
     "const ushort2 pair = bits;\nreturn vload_half(0, (const half*)&pair);"},
    {"to_f16", f32, f32, "ushort$w $name(const $T x)",
     "ushort$w bits;\nvstore_half$w(x, 0, (half*)&bits);\nreturn bits;",
     "ushort2 pair = 0;\nvstore_half(x, 0, (half*)&pair);\nreturn pair.x;"},
    {"from_bf16", f32, f32, "$T $name(const ushort$w bits)",
     "return as_$T(convert_uint$w(bits) << 16);"},
    {"to_bf16", f32, f32, "ushort$w $name(const $T x)", R"(
      const uint$w bits = as_uint$w(x), rounded = (bits + 0x7fffu + (bits >> 16 & 1u)) >> 16;
      return convert_ushort$w(isnan(x) ? (uint$w)(0x7fc0) : rounded);)"},
    {"square", f32, f64, unary, "return z * z;"},
    periodic("sin"),
    periodic("cos"),
    periodic("tan"),
    // The polynomial is a minimax fit to log2 of the normal distribution's tail, and falls for
    // ever.
    // It is as accurate as erf, at half the work, which matters beside a product of halves.
    {"gelu", f32, f32, unary, R"(
      const $T t = fabs(z);
      const $T high = -3.9214187e-4f + t * (-7.796844e-5f + t * (1.650764e-5f + t * -9.4875116e-7f));
      const $T low = -1.1511104f + t * (-0.45915064f + t * (-0.05269755f + t * (7.380632e-3f + t * high)));
      const $T tail = exp2(t * low - 1);
      return z * (z < 0 ? tail : 1 - tail);)"},
    {"gelu", f64, f64, unary, "return z / 2 * erfc(-z * M_SQRT1_2);"},

    // Threefry-2x32 with 20 rounds, of Salmon, Moraes, Dror and Shaw (2011).
    {"threefry", i64, i64, "u$T $name(const $T counter, const $T seed)", R"(
      const uint turns[8] = {13, 15, 26, 6, 17, 29, 16, 24};
      const uint$w low = convert_uint$w(seed), high = convert_uint$w(seed >> 32);
      const uint$w key[3] = {low, high, low ^ high ^ 0x1bd11bdau};
      uint$w x = convert_uint$w(counter) + key[0], y = convert_uint$w(counter >> 32) + key[1];
      #pragma unroll
      for (uint step = 0; step < 20; ++step) {
        x += y;
        y = (y << turns[step % 8] | y >> (32 - turns[step % 8])) ^ x;
        if (step % 4 < 3) continue;
        const uint injection = step / 4 + 1;
        x += key[injection % 3];
        y += key[(injection + 1) % 3] + injection;
      }
      return convert_u$T(x) << 32 | convert_u$T(y);)"},
    {"uniform", f32, f32, "$T $name(const long$w counter, const long$w seed)",
     "return convert_$T(convert_int$w(threefry_long$w(counter, seed) >> 40)) * 0x1p-24f;"},
    {"uniform", f64, f64, "$T $name(const long$w counter, const long$w seed)",
     "return convert_$T(threefry_long$w(counter, seed) >> 11) * 0x1p-53;"},

    {"from_pairs", c64, c128, "$T $name(const $P pairs)", "return ($T){pairs.even, pairs.odd};"},
    {"to_pairs", c64, c128, "$P $name(const $T z)",
     "$P pairs = 0;\npairs.even = z.re;\npairs.odd = z.im;\nreturn pairs;"},
    {"conj", c64, c128, unary, "return ($T){z.re, -z.im};"},
    {"multiply", c64, c128, binary,
     "return ($T){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};"},
    // Both are divided by the larger part of `b` first, so that no square overflows.
    {"divide", c64, c128, binary, R"(
      const $R larger = fabs(b.re) < fabs(b.im) ? b.im : b.re;
      const $R smaller = fabs(b.re) < fabs(b.im) ? b.re : b.im;
      const $R ratio = smaller == 0 ? smaller : smaller / larger;
      const $R u = 1 / (1 + ratio * ratio), v = ratio * u;
      const $R c = fabs(b.re) < fabs(b.im) ? v : u, d = fabs(b.re) < fabs(b.im) ? u : v;
      return ($T){(a.re * c + a.im * d) / larger, (a.im * c - a.re * d) / larger};)"},
    // Scaling by a square of 2 keeps the sum in range, and subnormal parts exact.
    {"sqrt", c64, c128, unary, R"(
      const $R unit = fmax(fabs(z.re), fabs(z.im)) > 1 ? ($R)(2) : ($R)(0x1p-30f);
      const $R x = fabs(z.re) / (unit * unit), y = z.im / (unit * unit);
      const $R larger = sqrt((x + hypot(x, y)) / 2) * unit;
      const $R smaller = z.im == 0 || isinf(z.im) ? fabs(z.im) : fabs(z.im) / (2 * larger);
      return ($T){z.re < 0 ? smaller : larger, copysign(z.re < 0 ? larger : smaller, z.im)};)"},
    {"exp", c64, c128, unary, R"(
      const $R size = exp(z.re);
      return ($T){size * cos_$R(z.im), z.im == 0 ? z.im : size * sin_$R(z.im)};)"},
    {"log", c64, c128, unary, "return ($T){log(hypot(z.re, z.im)), atan2(z.im, z.re)};"},
    {"pow", c64, c128, binary, R"(
      const $T power = exp_$T(multiply_$T(b, log_$T(a)));
      const $R of_zero = b.re == 0 && b.im == 0 ? ($R)(1) : b.re > 0 ? ($R)(0) : ($R)(NAN);
      return ($T){a.re == 0 && a.im == 0 ? of_zero : power.re,
                  a.re == 0 && a.im == 0 ? 0 * of_zero : power.im};)"},
    {"sin", c64, c128, unary, "return ($T){sin_$R(z.re) * cosh(z.im), cos_$R(z.re) * sinh(z.im)};"},
    {"cos", c64, c128, unary,
     "return ($T){cos_$R(z.re) * cosh(z.im), -sin_$R(z.re) * sinh(z.im)};"},
    // Kahan's form. Past 20 the real part is 1 in any precision, and the square would overflow.
    {"tanh", c64, c128, unary, R"(
      const $R x = fabs(z.re) > 20 ? copysign(($R)(20), z.re) : z.re;
      const $R t = tan_$R(z.im), s = sinh(x), beta = 1 + t * t, below = 1 + beta * s * s;
      return ($T){beta * sqrt(1 + s * s) * s / below, t / below * exp(2 * (fabs(x) - fabs(z.re)))};)"},
    {"tan", c64, c128, unary, R"(
      const $T turned = tanh_$T(($T){-z.im, z.re});
      return ($T){turned.im, -turned.re};)"},
});

constexpr std::array widths{1, 2, 4, 8, 16};

std::string definition_of(helper const& h, element_type type, int width) {
  const element_type real = core::real_part(type);
  const std::string_view body = width == 1 && !h.scalar_body.empty() ? h.scalar_body : h.body;
  return render(fmt::format("{} {} {{\n{}\n}}\n", inlined, h.signature, body),
                {{"name", fmt::format("{}_{}", h.name, type_name(type, width))},
                 {"f", h.name},
                 {"T", type_name(type, width)},
                 {"R", type_name(real, width)},
                 {"S", type_name(real)},
                 {"P", type_name(real, 2 * width)},
                 {"w", width == 1 ? "" : std::to_string(width)}});
}

}  // namespace

std::string helpers_for(std::string_view source) {
  std::string text;
  const auto is_mentioned = [&](std::string const& name) {
    return source.find(name) != std::string::npos || text.find(name) != std::string::npos;
  };
  for (helper const& h : std::ranges::subrange(helpers.rbegin(), helpers.rend())) {
    if (!is_mentioned(fmt::format("{}_", h.name))) continue;
    for (const element_type type : {h.first, h.last}) {
      for (const int width : widths) {
        if (is_mentioned(fmt::format("{}_{}(", h.name, type_name(type, width)))) {
          text.insert(0, definition_of(h, type, width));
        }
      }
      if (h.first == h.last) break;
    }
  }
  for (const element_type type : {c64, c128}) {
    for (const int width : widths) {
      if (!is_mentioned(type_name(type, width))) continue;
      text.insert(0, fmt::format("typedef struct {{ {} re, im; }} {};\n",
                                 type_name(core::real_part(type), width), type_name(type, width)));
    }
  }
  return text;
}

}  // namespace atidlas::codegen
