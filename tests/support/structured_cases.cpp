#include "support/structured_cases.hpp"

#include <fmt/core.h>

#include <array>
#include <random>

#include "core/element_types.hpp"
#include "ops/registry.hpp"
#include "support/sandbox.hpp"

namespace test {
namespace {

/// Every storage and transposition of each part. A whole matrix has structure only as a band.
std::vector<form> every_form(ad::element_type type, std::vector<part> const& parts) {
  const bool is_complex = ad::detail::is_complex(type);
  std::vector<form> all;
  for (const part kept : parts) {
    if (kept == part::hermitian && !is_complex) continue;
    for (const storage stored : {storage::full, storage::packed, storage::banded}) {
      if (kept == part::whole && stored != storage::banded) continue;
      all.push_back({kept, stored, turn::none});
      all.push_back({kept, stored, turn::transposed});
      if (is_complex) all.push_back({kept, stored, turn::adjoint});
    }
  }
  return all;
}

complex_matrix applied(meets side, complex_matrix const& a, complex_matrix const& b) {
  return side == meets::on_right ? product(b, a) : product(a, b);
}

/// An operand for `a` to be applied to.
complex_matrix partner(structured_case const& c, complex_matrix const& a, int64_t count) {
  if (c.side == meets::on_right) return small_numbers(c.type, count, a.re.rows(), 2);
  return small_numbers(c.type, a.re.cols(), c.side == meets::vector ? 1 : count, 2);
}

/// A mirrored band that fills its matrix is for symv, so parameters for gemv cannot be given.
bool takes(structured_case const& c, int64_t size) {
  const bool is_mirrored = c.a.kept == part::symmetric || c.a.kept == part::hermitian;
  const bool is_gemv = c.with.given && (c.with.given->type == typeid(ad::gemv::parameters) ||
                                        c.with.given->type == typeid(ad::gemv_cpu::parameters));
  return !is_mirrored || !is_gemv || (c.a.upper ? c.a.above : c.a.below) < size - 1;
}

}  // namespace

void load_operations(std::string_view operations) {
  const temporary_folder folder;
  ad::load_profiles(folder.write(
      "own.xml",
      fmt::format(R"(<profiles version="1"><profile>{}</profile></profiles>)", operations)));
}

bool lacks_units_for(kernels const& with) {
  return with.given && with.given->type == typeid(ad::trsm_mma::parameters) &&
         with.where().device().limits().ptx_target < 90;
}

void load_small_products() {
  if (exhaustive()) return;
  load_operations(R"(
      <operation name="gemm"><kernel template="gemm_fallback"/></operation>
      <operation name="gemv"><kernel template="gemv_cpu"/></operation>
      <operation name="matrix_axpy"><kernel template="matrix_axpy" steps="1024"/></operation>)");
}

std::ostream& operator<<(std::ostream& out, structured_case const& c) {
  constexpr std::array sides{"with vectors", "on the left of matrices", "on the right of matrices"};
  out << ad::core::info(c.type).name << ' ' << describe(c.a) << "; "
      << sides.at(static_cast<int>(c.side)) << ", " << describe(c.others);
  for (auto const* const family : ad::ops::all_templates()) {
    if (!c.with.given || family->parameters_type != c.with.given->type) continue;
    out << "; " << ad::ops::describe({family, c.with.given->values});
  }
  return out;
}

std::vector<int64_t> large_sizes() { return {1, 31, 32, 33, 63, 64, 65, 127, 128, 129, 257}; }

cases every_case(std::vector<part> const& parts, std::vector<meets> const& sides,
                 std::vector<kernels> const& variants) {
  constexpr std::array others{by_cols, by_rows, shifted, strided, backwards};
  cases all;
  std::mt19937 random(1);
  const auto any_of = [&](auto const& list) { return list.at(random() % list.size()); };
  for (const ad::element_type type : {f32, f64, c64, c128}) {
    for (form f : every_form(type, parts)) {
      // The second of each is row-major, or a negative increment.
      for (arrangement const& how : {any_of(std::array{by_cols, shifted, strided}),
                                     f.stored == storage::packed ? backwards : by_rows}) {
        f.how = how;
        for (const meets side : sides) {
          all.push_back({type, f, side, any_of(others), any_of(variants)});
          if (!all.back().with.given) all.back().sizes = large_sizes();
        }
      }
    }
  }
  return all;
}

void sweep(structured_case const& c,
           std::function<void(structured_case const&, int64_t, int64_t)> const& check) {
  using widths = std::pair<int64_t, int64_t>;
  constexpr std::array<widths, 7> bands{
      {{1, 1}, {0, 0}, {3, 0}, {0, 3}, {2, 5}, {11, 8}, {70, 37}}};
  constexpr std::array<int64_t, 7> counts{4, 3, 9, 2, 8, 17, 5};
  structured_case varied = c;
  std::size_t step = 0;
  for (const int64_t size : c.sizes) {
    const std::size_t tries = c.a.stored == storage::banded ? (size < 40 ? 14 : 4) : 2;
    for (std::size_t tried = 0; tried < tries; ++tried, ++step) {
      form& a = varied.a;
      a.upper = step % 2 == 1;
      std::tie(a.below, a.above) = bands.at(step / 2 % bands.size());
      if (!takes(varied, size)) continue;
      if (c.a.how.offset != 0) a.how.offset = 1 + static_cast<int>(step % 3);
      if (c.others.offset != 0) varied.others.offset = 1 + static_cast<int>(step / 2 % 3);
      const int64_t count = counts.at((step + size) % counts.size()) + (size > 100 ? 60 : 0);
      SCOPED_TRACE(fmt::format("size {} by {}, {}, band {} and {}, offsets {} and {}", size, count,
                               a.upper ? "upper" : "lower", a.below, a.above, a.how.offset,
                               varied.others.offset));
      check(varied, size, count);
      if (testing::Test::HasFailure()) return;
    }
  }
}

complex_matrix solved(structured_case const& c, complex_matrix const& t, complex_matrix const& b,
                      double alpha) {
  return with_type(c.type, [&]<class T>(T) {
    const guarded_operand<T> on_t(t, c.a, c.with.where());
    const guarded_operand<T> on_b(b, {.how = c.others}, c.with.where());
    const auto x = on_b.view();
    if (c.side == meets::vector) {
      c.with.run(assign(x.col(0), solve(on_t.triangle(), alpha * x.col(0))));
    } else if (c.side == meets::on_left) {
      c.with.run(assign(x, solve(on_t.triangle(), alpha * x)));
    } else {
      c.with.run(assign(x, solve_right(alpha * x, on_t.triangle())));
    }
    EXPECT_TRUE(same(seen_as(c.a, on_t.read()), seen_as(c.a, t))) << "in the triangle";
    return on_b.read();
  });
}

complex_matrix multiplied(structured_case const& c, complex_matrix const& a,
                          complex_matrix const& b, double beta, complex_matrix const& before) {
  return with_type(c.type, [&]<class T>(T) {
    const guarded_operand<T> on_a(a, c.a, c.with.where());
    const guarded_operand<T> on_b(b, {.how = c.others}, c.with.where());
    const guarded_operand<T> on_c(before, {.how = c.others}, c.with.where());
    const auto y = on_c.view();
    if (c.side == meets::vector) {
      c.with.run(assign(y.col(0), 2 * on_a.view() * on_b.view().col(0) + beta * y.col(0)));
    } else {
      const bool left = c.side == meets::on_left;
      c.with.run(
          assign(y, 2 * (left ? on_a : on_b).view() * (left ? on_b : on_a).view() + beta * y));
    }
    return on_c.read();
  });
}

void expect_solves(structured_case const& c) {
  sweep(c, [](structured_case const& varied, int64_t size, int64_t count) {
    const complex_matrix t = exact_triangle(varied.type, varied.a, size);
    const complex_matrix x = partner(varied, t, count);
    EXPECT_TRUE(same(solved(varied, t, applied(varied.side, t, x), 2), combined(1, x, 1, x)));
  });
}

void expect_multiplies(structured_case const& c) {
  sweep(c, [](structured_case const& varied, int64_t size, int64_t count) {
    // A general band need not be square.
    const int64_t extra = varied.a.kept == part::whole ? count : 0;
    const bool wide = varied.a.upper;
    const complex_matrix a =
        small_numbers(varied.type, size + (wide ? 0 : extra), size + (wide ? extra : 0), 1);
    const complex_matrix b = partner(varied, a, count);
    const complex_matrix sums = applied(varied.side, seen_as(varied.a, a), b);
    const complex_matrix before = small_numbers(varied.type, sums.re.rows(), sums.re.cols(), 3);
    EXPECT_TRUE(same(multiplied(varied, a, b, 3, before), combined(2, sums, 3, before)));
  });
}

}  // namespace test
