#include "profiles/sources.hpp"
#include "support/devices.hpp"
#include "support/product_check.hpp"
#include "support/sandbox.hpp"

namespace test {
namespace {

template <class T>
void expect_right(ad::templates::recipe const& recipe, ad::context const& where) {
  const auto run = [&](auto const& s) {
    ad::detail::evaluate(target_of(s), nodes_of(s),
                         {recipe.family->parameters_type, recipe.values});
  };
  const arrangement by_rows{.order = ad::layout::row_major};
  if (recipe.family->operation == "gemm") {
    EXPECT_TRUE(multiplies<T>({129, 63, 257}, {{}, by_rows, {}}, where, run));
    EXPECT_TRUE(multiplies<T>({132, 140, 4100}, {by_rows, {}, {}}, where, run));
    return;
  }
  const host_matrix a = small_integers(133, 131, 1);
  const guarded<T> target(a, {}, where);
  const guarded<T> other(a, by_rows, where);
  run(ad::assign(target.view(), target.view() + other.view()));
  EXPECT_TRUE(
      target.holds({a.rows(), a.cols(), [&](int64_t i, int64_t j) { return 2 * a(i, j); }}));
}

TEST(ShippedProfiles, EveryEntryThatTheDeviceCanRunIsRight) {
  if (!exhaustive()) GTEST_SKIP() << "only with --full";
  int checked = 0;
  for (ad::profiles::profile const& profile : ad::profiles::shipped()) {
    const bool for_cpus = profile.devices.kind == ad::device_kind::cpu;
    ad::context const& where = for_cpus ? ad::default_context() : gpu_like_context();
    for (ad::profiles::entry const& e : profile.entries) {
      SCOPED_TRACE(e.origin);
      try {
        const bool is_double = e.types == std::vector{ad::element_type::f64};
        (is_double ? expect_right<double> : expect_right<float>)(e.recipe, where);
        ++checked;
      } catch (ad::device_error const& refusal) {
        EXPECT_THAT(refusal.what(), testing::HasSubstr("local memory"));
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

}  // namespace
}  // namespace test
