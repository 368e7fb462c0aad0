#include "codegen/evaluation.hpp"
#include "codegen/memory.hpp"
#include "ops/qr/templates.hpp"
#include "ops/shared/panel.hpp"

namespace atidlas::ops {

std::string store_in(kernel_form const& form, qr_operand which, position const& at,
                     std::string_view value) {
  ir::kernel const& k = kernel_of(form);
  return codegen::store(k, k.code[k.core].inputs.at(static_cast<int>(which)), at, value);
}

// A scaled column's largest element is about 2^30. What is left of it below the diagonal counts as
// zero if its squares are near the subnormals. That changes the column by far less than rounding.
std::string reflector_definitions(element_type type) {
  using ir::op;
  const element_type real = core::real_part(type);
  const bool is_double = real == element_type::f64;
  const auto of = [&](op code, std::string_view a, std::string_view b = {}) {
    return codegen::apply_operator(code, type, 1, a, b);
  };
  return render(R"(
    $scaled
    $T plus(const $T a, const $T b) { return $sum; }
    $T negated(const $T a) { return $negation; }
    $T times(const $T a, const $T b) { return $product; }
    $T image(const $T a) { return $conjugate; }
    $R scale_for(const $R largest) {
      return ldexp(($R)1, 30 - clamp(ilogb(largest), 30 - $reach, 30 + $reach));
    }
    typedef struct { $T beta, tau, factor; } reflector_t;
    reflector_t reflector_for(const $T alpha, const $R squares) {
      const $R re = $re, im = $im, rest = squares < $negligible ? 0 : squares;
      const $R all = re * re + im * im + rest;
      if (rest == 0 && (im == 0 || all < $negligible)) return (reflector_t){alpha, $zero, $zero};
      const $R size = -copysign(sqrt(all), re);
      const $T beta = $beta, gap = plus(alpha, negated(beta));
      const $R inverse = rest == 0 ? 0 : 1 / ((re - size) * (re - size) + im * im);
      return (reflector_t){beta, scaled(gap, -1 / size), scaled(image(gap), inverse)};
    }
    )",
                {{"scaled", define_scaled(type)},
                 {"T", codegen::type_name(type)},
                 {"R", codegen::type_name(real)},
                 {"sum", of(op::add, "a", "b")},
                 {"negation", of(op::negate, "a")},
                 {"product", of(op::multiply, "a", "b")},
                 {"conjugate", of(op::conj, "a")},
                 {"reach", is_double ? 1000 : 120},
                 {"re", of(op::real, "alpha")},
                 {"im", core::is_complex(type) ? "alpha.im" : "0"},
                 {"negligible", is_double ? "0x1p-900" : "0x1p-80f"},
                 {"zero", codegen::zero(type)},
                 {"beta", codegen::convert("size", real, type, 1)}});
}

// T(i, j) is -tau(j) times row i of T, so far, times column j of VᴴV.
std::string finish_row_of_t(kernel_form const& form, int pitch) {
  return render(R"(
    for (int j = 0; j < n; ++j) {
      $T value = $zero;
      #pragma unroll 4
      for (int t = i; t < j; ++t) {
        const $T own = square[t * $pitch + i], product = square[t * $pitch + j];
        $add
      }
      if (j > i) square[j * $pitch + i] = value = negated(times(value, square[j * $pitch + j]));
      if (j == i) value = square[i * $pitch + i];
      $store
    })",
                {{"T", form.type_name()},
                 {"zero", codegen::zero(form.type())},
                 {"pitch", pitch},
                 {"add", codegen::multiply_add("value", "own", "product", form.type())},
                 {"store", store_in(form, qr_operand::t, {"i", "j"}, "value")}});
}

}  // namespace atidlas::ops
