#include <array>

#include "codegen/helper_tables.hpp"

// PoCL's own forms of these functions take two to twenty times as long. The series are Taylor's,
// and the compiler works out their coefficients. A lane's result never depends on its neighbours.
// A number that needs more digits than its type has is a sum, such as `high + low`.

namespace atidlas::codegen {
namespace {

using enum element_type;

constexpr auto table = std::to_array<helper>({
    {"ln2", f32, f64, "$T $name(void)", "return ($S)0.69314718055994531;"},
    {"ln2_low", f32, f64, "$T $name(void)",
     "return ($S)(sizeof($S) == 4 ? -1.9046542999577679e-9 : 2.3190468138462996e-17);"},
    // These two are for sizes below 2^(digits - 2). Adding the constant rounds off the fraction.
    {"whole", f32, f64, unary, "return z + ($S)0x1.8p$digits / 2 - ($S)0x1.8p$digits / 2;"},
    {"bits_of_whole", f32, f64, "$I $name(const $T z)",
     "return as_$I(z + ($S)0x1.8p$digits / 2) - as_$I(($T)0x1.8p$digits / 2);"},
    // In two steps, so that the result may overflow or be subnormal.
    {"times_two_to", f32, f64, binary, R"(
      const $I power = bits_of_whole_$T(b), first = power >> 1, one = as_$I(($T)1);
      return a * as_$T(one + (first << ($digits - 1))) * as_$T(one + ((power - first) << ($digits - 1)));)"},
    // e^(high + low) is 2^twos * (1 + result).
    {"reduced_exp", f32, f64, "$T $name($T high, $T low, $T* twos)", R"(
      const $S limit = sizeof($S) == 4 ? 150 : 1000;
      low = fabs(high) < limit ? low : ($T)0;
      high = high > limit ? ($T)limit : high < -limit ? ($T)-limit : high;
      *twos = whole_$T(high * ($T)1.4426950408889634);
      high = fma(*twos, -ln2_$T(), high);
      low = fma(*twos, -ln2_low_$T(), low);
      const $T r = high + low;
      const int degree = sizeof($S) == 4 ? 7 : 13;
      $S factorial = sizeof($S) == 4 ? 5040 : 6227020800;
      $T series = 1 / factorial;
      #pragma unroll
      for (int i = degree; i > 2; --i) series = fma(series, r, ($T)(1 / (factorial /= i)));
      return r + fma(r * r, series, high - r + low);)"},
    // A positive finite z is 2^twos times the result, which is within a factor of sqrt(2) of 1.
    {"mantissa", f32, f64, "$T $name(const $T z, $T* twos)", R"(
      const $I is_tiny = z < ($S)(sizeof($S) == 4 ? 0x1p-126 : 0x1p-1022), bits = as_$I(is_tiny ? z * ($S)0x1p$digits : z);
      const $I power = as_$I(as_$U(bits) - as_$U(($T)0.70710677f)) >> ($digits - 1);
      const $T carrier = ($S)0x1.8p$digits / 2;
      *twos = as_$T(as_$I(carrier) + power) - (is_tiny ? carrier + $digits : carrier);
      return as_$T(as_$U(bits) - (as_$U(power) << ($digits - 1)));)"},
    // log(m) = 2s + 2s^3/3 + 2s^5/5 + ..., where s = (m - 1)/(m + 1).
    {"long_log", f32, f64, "$T $name(const $T z, $T* low)", R"(
      $T twos;
      const $T f = mantissa_$T(z, &twos) - 1, inverse = 1 / (2 + f);
      const $T s = f * inverse, s_low = fma(-s, f, f - 2 * s) * inverse;
      const $T square = s * s, cube = square * s;
      const $T cube_low = fma(s, fma(s, s, -square), fma(3 * square, s_low, fma(square, s, -cube)));
      const $T ratio = ($S)2 / 3, second = ratio * cube;
      const $T second_low = fma(ratio, cube_low, fma(cube, fma(ratio, ($T)-3, ($T)2) / 3, fma(ratio, cube, -second)));
      $T series = 0;
      #pragma unroll
      for (int i = sizeof($S) == 4 ? 11 : 25; i > 3; i -= 2) series = fma(series, square, ($T)(($S)2 / i));
      const $T first = twos * ln2_$T(), own = 2 * s + second, sum = first + own;
      const $T rest = fma(cube * square, series, 2 * s - own + second + fma(($T)2, s_low, second_low)) +
                      (first - sum + own + fma(twos, ln2_low_$T(), fma(twos, ln2_$T(), -first)));
      const $T high = sum + rest;
      *low = sum - high + rest;
      return high;)"},

    {"expm1", f32, f64, unary, R"(
      $T twos;
      const $T rest = reduced_exp_$T(z, 0, &twos);
      // Half the scale, since all of it may overflow where the result does not.
      const $T scale = times_two_to_$T(1, twos - 1), result = 2 * fma(scale, rest, scale - 0.5f);
      return twos == 0 ? copysign(rest, z) : z > 0 && scale == INFINITY ? scale : result;)"},
    {"half_exp", f32, f64, unary, R"(
      $T twos;
      const $T rest = reduced_exp_$T(z, 0, &twos);
      return times_two_to_$T(1 + rest, twos - 1);)"},
    {"cosh", f32, f64, unary,
     "const $T larger = half_exp_$T(fabs(z));\nreturn larger + 0.25f / larger;"},
    {"sinh", f32, f64, unary, R"(
      const $T size = fabs(z), t = expm1_$T(size);
      return copysign(size > 20 ? half_exp_$T(size) : (t + t / (t + 1)) / 2, z);)"},
    {"tanh", f32, f64, unary, R"(
      $T twos;
      const $T size = fabs(z), rest = reduced_exp_$T(size > 20 ? ($T)40 : 2 * size, 0, &twos);
      const $T scale = as_$T(as_$I(($T)1) + (bits_of_whole_$T(twos) << ($digits - 1)));
      const $T t = fma(scale, rest, scale - 1);
      return copysign(t / (t + 2), z);)"},
    {"log2", f32, f64, unary, R"(
      $T twos;
      const $T m = mantissa_$T(z, &twos);
      return fma(log(z > 0 && z < INFINITY ? m : z), ($T)1.4426950408889634, twos);)"},
    // The second term makes up for the rounding of 1 + z.
    {"log1p", f32, f64, unary, R"(
      const $T sum = 1 + z, lost = z - (sum - 1);
      return sum == 1 ? z : log(sum) + (sum > 0 && sum < 0x1p60f ? lost / sum : ($T)0);)"},
    // The square of a huge number would overflow.
    {"asinh", f32, f64, unary, R"(
      const $T size = fabs(z), square = z * z;
      const $I is_huge = size > 0x1p30f;
      const $T logarithm = log1p_$T(is_huge ? size : size + square / (1 + sqrt(1 + square)));
      return copysign(is_huge ? logarithm + ln2_$T() - 1 / size : logarithm, z);)"},
    {"acosh", f32, f64, unary, R"(
      const $T t = z - 1;
      const $I is_huge = z > 0x1p30f;
      const $T logarithm = log1p_$T(is_huge ? t : t + sqrt(t * (t + 2)));
      return is_huge ? logarithm + ln2_$T() : z < 1 ? ($T)NAN : logarithm;)"},
    {"atanh", f32, f64, unary, "return copysign(log1p_$T(2 * fabs(z) / (1 - fabs(z))) / 2, z);"},
    // A power that can be represented is exact.
    {"pow", f32, f64, binary, R"(
      const $T size = fabs(a);
      $T low, twos;
      const $T high = long_log_$T(size, &low);
      const $T logarithm = size == 0 ? ($T)-INFINITY : size < INFINITY ? high : size, exponent = b * logarithm;
      const $T rest = reduced_exp_$T(exponent, fma(b, low, fma(b, logarithm, -exponent)), &twos);
      const $T power = b == 0 || (size == 1 && (a > 0 || b == b)) ? ($T)1 : times_two_to_$T(1 + rest, twos);
      if (!any_int$w(convert_int$w(as_$I(a) < 0))) return power;
      const $I is_whole = rint(b) == b, is_odd = is_whole && 2 * rint(b / 2) != b;
      return is_odd ? copysign(power, a) : a < 0 && size < INFINITY && !is_whole ? ($T)NAN : power;)"},
    {"cbrt", f32, f64, unary, R"(
      $T low, twos;
      const $T size = fabs(z), high = long_log_$T(size, &low), third = high * (($S)1 / 3);
      const $T rest = reduced_exp_$T(third, (fma(third, ($T)-3, high) + low) * (($S)1 / 3), &twos);
      return size > 0 && size < INFINITY ? copysign(times_two_to_$T(1 + rest, twos), z) : z;)"},
    // The quotient of a sine and a cosine, once whole quarter turns are taken off.
    {"near_tan", f32, f64, unary, R"(
      const $T turns = whole_$T(z * ($S)0.63661977236758134);
      $T r = fma(turns, ($T)-1.5707963267948966, z);
      r = fma(turns, ($T)(sizeof($S) == 4 ? 4.37113883e-8 : -6.123233995736766e-17), r);
      r = fma(turns, ($T)(sizeof($S) == 4 ? 1.71512451e-15 : 1.4973849048591698e-33), r);
      const $T minus_square = -r * r;
      $T sine = 0, cosine = 0;
      $S factorial = sizeof($S) == 4 ? 39916800 : 355687428096000;
      #pragma unroll
      for (int i = sizeof($S) == 4 ? 11 : 17; i > 1; i -= 2) {
        sine = fma(sine, minus_square, ($T)(1 / factorial));
        cosine = fma(cosine, minus_square, ($T)(i / factorial));
        factorial /= i * (i - 1);
      }
      sine = fma(r * minus_square, sine, r), cosine = fma(minus_square, cosine, ($T)1);
      const $I is_odd = (bits_of_whole_$T(turns) & 1) != 0;
      return z == 0 ? z : (is_odd ? -cosine : sine) / (is_odd ? sine : cosine);)"},
    // In PoCL 3.1, a huge float in a vector would spoil its neighbours.
    {"tan", f32, f64, unary, R"(
      if (!any_int$w(convert_int$w(fabs(z) > 0x1p16f))) return near_tan_$T(z);
      $S lanes[$w], near[$w];
      vstore$w(z, 0, lanes), vstore$w(near_tan_$T(z), 0, near);
      for (int l = 0; l < $w; ++l) lanes[l] = fabs(lanes[l]) > 0x1p16f ? tan(lanes[l]) : near[l];
      return vload$w(0, lanes);)",
     "return fabs(z) > 0x1p16f ? tan(z) : near_tan_$T(z);"},
});

}  // namespace

std::span<const helper> cpu_helpers() { return table; }

}  // namespace atidlas::codegen
