#include <set>

#include "profiles/sources.hpp"
#include "support/devices.hpp"
#include "support/factorization_checks.hpp"
#include "support/product_check.hpp"
#include "support/sandbox.hpp"
#include "support/structured_cases.hpp"

namespace test {
namespace {

/// A complex `T` gets 1 + 2i times the real values, and so must its results.
template <class T>
T unit() {
  if constexpr (std::is_floating_point_v<T>)
    return 1;
  else
    return {1, 2};
}

template <class T>
void expect_holds(ad::matrix<T> const& result, host_matrix const& expected) {
  std::vector<T> values;
  for (int64_t j = 0; j < expected.cols(); ++j) {
    for (int64_t i = 0; i < expected.rows(); ++i) values.push_back(unit<T>() * T(expected(i, j)));
  }
  EXPECT_EQ(result.to_host(), values);
}

/// The operations that sweep their operands once.
template <class T, class Run>
void expect_right_sweeps(std::string_view operation, ad::context const& where, Run run) {
  using real = decltype(std::real(T{}));
  const host_matrix a = small_integers(36, 9001, 1);
  const auto ones = [](int64_t rows, int64_t cols) {
    return host_matrix(rows, cols, [](int64_t, int64_t) { return 1; });
  };
  const ad::matrix<T> plain = unit<T>() * a.as_matrix<real>(where);
  const ad::matrix<T> turned = unit<T>() * transposed(a).as_matrix<real>(where);
  for (ad::matrix_view<const T> const& values : {plain(ad::all, ad::all), trans(turned)}) {
    if (operation == "gemv") {
      ad::matrix<T> sums(a.rows(), 1, where);
      run(ad::assign(sums.col(0), sum(values, ad::per_row)));
      expect_holds(sums, product(a, ones(a.cols(), 1)));
    } else if (operation == "reduction") {
      ad::scalar<T> total(where);
      run(ad::assign(total, sum(values)));
      EXPECT_EQ(total.get(),
                unit<T>() * T(product(product(ones(1, a.rows()), a), ones(a.cols(), 1))(0)));
    } else if (operation == "sum_rows_by") {
      ad::matrix<T> sums(1, a.cols(), where);
      run(ad::assign(sums, sum_rows_by(values, ad::constant<std::int32_t>(a.rows(), 0), 1)));
      expect_holds(sums, product(ones(1, a.rows()), a));
    } else {
      ad::matrix<T> twice(a.rows(), a.cols(), where);
      run(ad::assign(twice, plain + values));
      expect_holds(twice, {a.rows(), a.cols(), [&](int64_t i, int64_t j) { return 2 * a(i, j); }});
    }
  }
}

template <class T, class Run>
void expect_right_products(ad::context const& where, Run run) {
  const arrangement turned{.order = ad::layout::row_major};
  EXPECT_TRUE(multiplies<T>({129, 63, 257}, {{}, turned, {}}, where, run));
  EXPECT_TRUE(multiplies<T>({132, 140, 4100}, {turned, {}, {}}, where, run));
}

/// The same as `multiplies`, of matrices that are real but for a common factor each.
template <class T, class Run>
void expect_right_complex(ad::context const& where, Run run) {
  using complex = std::complex<T>;
  const host_matrix a = small_integers(129, 257, 1);
  const host_matrix b = small_integers(257, 63, 2);
  const ad::matrix<complex> lhs = complex(1, 2) * a.as_matrix<T>(where);
  const ad::matrix<complex> rhs = complex(3, -1) * b.as_matrix<T>(where);
  ad::matrix<complex> c(a.rows(), b.cols(), where);
  run(ad::assign(c, lhs * rhs));
  EXPECT_TRUE(holds(ad::matrix<T>(real(c) / 5), product(a, b), 0));
  EXPECT_TRUE(holds(ad::matrix<T>(imag(c) / 5), product(a, b), 0));
}

/// Runs a statement of the recipe's operation. `T` is the real type that `type` is computed in.
template <class T>
void expect_right(ad::templates::recipe const& recipe, ad::element_type type,
                  ad::context const& where) {
  const ad::detail::given_parameters given{recipe.family->parameters_type, recipe.values};
  const auto run = [&](auto const& s) {
    ad::detail::evaluate({{&target_of(s), nodes_of(s)}}, &given);
  };
  const std::string_view operation = recipe.family->operation;
  const bool is_complex = ad::detail::is_complex(type);
  if (operation != "gemm") {
    return is_complex ? expect_right_sweeps<std::complex<T>>(operation, where, run)
                      : expect_right_sweeps<T>(operation, where, run);
  }
  if (is_complex) return expect_right_complex<T>(where, run);
  if (type == ad::element_type::bf16) return expect_right_products<ad::bfloat16>(where, run);
  expect_right_products<T>(where, run);
}

/// Checks the recipe if its operation is one on structured matrices, and returns whether it is.
bool expect_right_structured(ad::templates::recipe const& recipe, ad::element_type type,
                             ad::context const& where) {
  const std::string_view operation = recipe.family->operation;
  if (operation == "cholesky" || operation == "lu") {
    // Only a profile can choose these.
    load_operations(fmt::format(R"(<operation name="{}"><kernel {}/></operation>)", operation,
                                describe(recipe)));
    for (const int n : {65, 257}) {
      (operation == "lu" ? expect_lu : expect_cholesky)(type, n, uses::none, where);
    }
    return true;
  }
  if (operation != "symv" && operation != "trsv" && operation != "trsm") return false;
  const kernels with{{{recipe.family->parameters_type, recipe.values}}, [=] { return where; }};
  const meets side = operation == "trsm" ? meets::on_left : meets::vector;
  const part kept = operation == "symv" ? part::hermitian : part::triangle;
  for (const turn turned : {turn::none, turn::adjoint}) {
    (operation == "symv" ? expect_multiplies : expect_solves)(
        {type, {kept, storage::full, turned}, side, by_cols, with, {127, 260}});
  }
  return true;
}

struct shipped_kernel {
  ad::templates::recipe recipe;
  ad::element_type type;
  ad::precision exactness;
  bool is_for_cpus;

  friend auto operator<=>(shipped_kernel const&, shipped_kernel const&) = default;
};

/// Each once, with a place where it stands.
std::vector<std::pair<std::string, shipped_kernel>> shipped_kernels() {
  std::vector<std::pair<std::string, shipped_kernel>> all;
  std::set<shipped_kernel> seen;
  for (ad::profiles::profile const& profile : parse_all(ad::profiles::shipped())) {
    for (ad::profiles::entry const& e : profile.entries) {
      const auto add = [&](ad::templates::recipe const& recipe, std::string const& origin) {
        const shipped_kernel k{recipe, e.types.empty() ? ad::element_type::f32 : e.types.back(),
                               e.exactness, profile.devices.kind == ad::device_kind::cpu};
        if (seen.insert(k).second) all.emplace_back(origin, k);
      };
      if (e.recipe.family != nullptr) add(e.recipe, e.origin);
      if (!e.measured) continue;
      for (auto const& [recipe, origin] : e.measured->kernels) add(recipe, origin);
    }
  }
  return all;
}

void expect_right(shipped_kernel const& k) {
  ad::context const& where = k.is_for_cpus ? ad::default_context() : gpu_like_context();
  where.set_precision(k.exactness);
  if (expect_right_structured(k.recipe, k.type, where)) return;
  const bool is_double = ad::detail::real_part(k.type) == ad::element_type::f64;
  (is_double ? expect_right<double> : expect_right<float>)(k.recipe, k.type, where);
}

/// They are dealt out to this many tests, which can run side by side.
constexpr int shares = 16;
using ShippedShare = testing::TestWithParam<int>;  // NOLINT(readability-identifier-naming)

TEST_P(ShippedShare, IsRightIfTheDeviceCanRunIt) {
  if (!exhaustive()) GTEST_SKIP() << "only with --full";
  const auto all = shipped_kernels();
  int checked = 0;
  for (std::size_t at = GetParam(); at < all.size(); at += shares) {
    // A GPU sets a CPU kernel's large private arrays aside for every item that it could run.
    if (all[at].second.is_for_cpus && ad::default_context().device().kind() != ad::device_kind::cpu)
      continue;
    SCOPED_TRACE(all[at].first);
    try {
      expect_right(all[at].second);
      ++checked;
    } catch (ad::error const& refusal) {
      EXPECT_THAT(refusal.what(),
                  testing::ContainsRegex("local memory|work-items|an NVIDIA device"));
    }
  }
  EXPECT_GT(checked, 0);
}

INSTANTIATE_TEST_SUITE_P(Each, ShippedShare, testing::Range(0, shares));

TEST(ShippedProfiles, MultiplyOnesAtUnitAndRaggedSizes) {
  std::vector<ad::problem_size> sizes{{7, 65, 33}, {129, 63, 257}, {32, 32, 6000}, {300, 1100, 40}};
  for (const int m : {1, 2, 67}) {
    for (const int n : {1, 2, 67}) {
      for (const int k : {1, 2, 67}) sizes.push_back({m, n, k});
    }
  }
  for (const ad::problem_size size : sizes) {
    const ad::matrix<float> a(size.m, size.k, std::vector<float>(size.m * size.k, 1));
    const ad::matrix<float> b(size.k, size.n, std::vector<float>(size.k * size.n, 1));
    EXPECT_THAT(ad::matrix<float>(a * b).to_host(), testing::Each(static_cast<float>(size.k)));
  }
}

TEST(ShippedProfiles, MultiplyDoubles) {
  EXPECT_TRUE(multiplies<double>({211, 401, 263}, {}, ad::default_context(),
                                 [](auto const& s) { ad::run(s); }));
}

TEST(ShippedProfiles, ServeStructuredMatrices) {
  const std::vector<int64_t> sizes{67, 259};
  expect_multiplies({f32, {part::symmetric}, meets::vector, by_cols, {}, sizes});
  expect_multiplies({f32, {part::symmetric}, meets::on_left, by_cols, {}, sizes});
  expect_solves({f32, {part::triangle}, meets::on_left, by_cols, {}, sizes});
}

}  // namespace
}  // namespace test
