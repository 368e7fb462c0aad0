#include "profiles/sources.hpp"
#include "support/devices.hpp"
#include "support/factorization_checks.hpp"
#include "support/product_check.hpp"
#include "support/sandbox.hpp"
#include "support/structured_cases.hpp"

namespace test {
namespace {

template <class Run>
void expect_right_sums(std::string_view operation, ad::context const& where, Run run) {
  const host_matrix a = small_integers(36, 9001, 1);
  const host_matrix row_sums = product(a, {a.cols(), 1, [](int64_t, int64_t) { return 1; }});
  const host_matrix col_sums = product({1, a.rows(), [](int64_t, int64_t) { return 1; }}, a);
  for (const auto order : {ad::layout::column_major, ad::layout::row_major}) {
    const guarded<float> values(a, {.order = order}, where);
    if (operation == "gemv") {
      ad::vector<float> sums(a.rows(), where);
      run(ad::assign(sums, sum(values.view(), ad::per_row)));
      EXPECT_TRUE(holds(sums, row_sums));
    } else if (operation == "reduction") {
      ad::scalar<float> total(where);
      run(ad::assign(total, sum(values.view())));
      EXPECT_EQ(total.get(),
                product(col_sums, {a.cols(), 1, [](int64_t, int64_t) { return 1; }})(0));
    } else {
      ad::matrix<float> sums(1, a.cols(), where);
      run(ad::assign(sums, sum_rows_by(values.view(), ad::constant<std::int32_t>(a.rows(), 0), 1)));
      EXPECT_TRUE(holds(sums, col_sums));
    }
  }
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

/// Runs a statement of the recipe's operation, in `T`.
template <class T>
void expect_right(ad::templates::recipe const& recipe, bool is_complex, ad::context const& where) {
  const ad::detail::given_parameters given{recipe.family->parameters_type, recipe.values};
  const auto run = [&](auto const& s) {
    ad::detail::evaluate({{&target_of(s), nodes_of(s)}}, &given);
  };
  const std::string_view operation = recipe.family->operation;
  const arrangement turned{.order = ad::layout::row_major};
  if (is_complex) return expect_right_complex<T>(where, run);
  if (operation == "gemm") {
    EXPECT_TRUE(multiplies<T>({129, 63, 257}, {{}, turned, {}}, where, run));
    EXPECT_TRUE(multiplies<T>({132, 140, 4100}, {turned, {}, {}}, where, run));
    return;
  }
  if (operation != "matrix_axpy") return expect_right_sums(operation, where, run);
  const host_matrix a = small_integers(133, 131, 1);
  const guarded<T> target(a, {}, where);
  const guarded<T> other(a, turned, where);
  run(ad::assign(target.view(), target.view() + other.view()));
  EXPECT_TRUE(
      target.holds({a.rows(), a.cols(), [&](int64_t i, int64_t j) { return 2 * a(i, j); }}));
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

TEST(ShippedProfiles, EveryEntryThatTheDeviceCanRunIsRight) {
  if (!exhaustive()) GTEST_SKIP() << "only with --full";
  int checked = 0;
  for (ad::profiles::profile const& profile : parse_all(ad::profiles::shipped())) {
    const bool for_cpus = profile.devices.kind == ad::device_kind::cpu;
    ad::context const& where = for_cpus ? ad::default_context() : gpu_like_context();
    for (ad::profiles::entry const& e : profile.entries) {
      if (e.recipe.family == nullptr) continue;
      SCOPED_TRACE(e.origin);
      try {
        const ad::element_type type = e.types.empty() ? ad::element_type::f32 : e.types.back();
        const bool is_double = ad::detail::real_part(type) == ad::element_type::f64;
        if (!expect_right_structured(e.recipe, type, where)) {
          (is_double ? expect_right<double>
                     : expect_right<float>)(e.recipe, ad::detail::is_complex(type), where);
        }
        ++checked;
      } catch (ad::device_error const& refusal) {
        EXPECT_THAT(refusal.what(), testing::ContainsRegex("local memory|work-items"));
      }
    }
  }
  EXPECT_GT(checked, 40);
}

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
