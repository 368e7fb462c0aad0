#include <bit>
#include <cmath>
#include <complex>

#include "support/guarded.hpp"
#include "support/host_reductions.hpp"

namespace test {
namespace {

using std::uint32_t;
using std::uint64_t;
using words = std::array<uint32_t, 2>;

/// Threefry-2x32 with 20 rounds, of Salmon and others, "Parallel random numbers: as easy as 1, 2,
/// 3".
words threefry(uint64_t counter, uint64_t key) {
  constexpr std::array rotations{13, 15, 26, 6, 17, 29, 16, 24};
  const auto low = static_cast<uint32_t>(key);
  const auto high = static_cast<uint32_t>(key >> 32);
  const std::array<uint32_t, 3> keys{low, high, 0x1bd11bda ^ low ^ high};
  words x{static_cast<uint32_t>(counter) + low, static_cast<uint32_t>(counter >> 32) + high};
  for (uint32_t round = 0; round < 20; ++round) {
    x[0] += x[1];
    x[1] = std::rotl(x[1], rotations.at(round % 8)) ^ x[0];
    if (round % 4 != 3) continue;
    const uint32_t injection = round / 4 + 1;
    x[0] += keys.at(injection % 3);
    x[1] += keys.at((injection + 1) % 3) + injection;
  }
  return x;
}

template <class T>
host_matrix uniform(int64_t rows, int64_t cols, uint64_t seed) {
  return {rows, cols, [&](int64_t i, int64_t j) {
            const auto [first, second] = threefry(i + j * rows, seed);
            if (std::is_same_v<T, float>) return (first >> 8) * 0x1p-24;
            return static_cast<double>((uint64_t{first} << 32 | second) >> 11) * 0x1p-53;
          }};
}

double moment(std::vector<double> const& values, int power) {
  double total = 0;
  for (const double value : values) total += std::pow(value, power);
  return total / static_cast<double>(values.size());
}

constexpr uint64_t wide_seed = 0xfedcba9876543210;

TEST(Random, TheReferenceGivesThePublishedAnswer) {
  EXPECT_EQ(threefry(0, 0), (words{0x6b200159, 0x99ba4efe}));
}

TEST(Random, UniformStreamsAreThreefryOfTheSeedAndThePlace) {
  for (ad::context const& where : both_contexts()) {
    for (const uint64_t seed : {uint64_t{0}, uint64_t{1}, uint64_t{1} << 32, wide_seed}) {
      EXPECT_TRUE(holds(ad::matrix<float>(ad::random_uniform<float>(68, 37, seed), where),
                        uniform<float>(68, 37, seed)));
      EXPECT_TRUE(holds(ad::vector<double>(ad::random_uniform<double>(1001, seed), where),
                        uniform<double>(1001, 1, seed)));
    }
  }
}

TEST(Random, ValuesDoNotDependOnLayoutOrFusion) {
  const host_matrix expected = uniform<float>(67, 37, wide_seed);
  const auto drawn = ad::random_uniform<float>(67, 37, wide_seed);
  for (const arrangement how : {arrangement{.order = ad::layout::row_major, .offset = 1},
                                arrangement{.step = 2, .reversed = true}}) {
    const guarded<float> target(small_integers(67, 37, 1), how);
    target.view() = drawn;
    EXPECT_TRUE(target.holds(expected)) << describe(how);
  }
  EXPECT_TRUE(holds(ad::matrix<float>(trans(drawn)), transposed(expected)));
  EXPECT_TRUE(
      holds(ad::vector<float>(max(drawn, ad::per_col)), reduced(expected, max_of, ad::per_col)));
  EXPECT_TRUE(holds(ad::scalar<int64_t>(argmin(drawn)), reduced(expected, argmin_of)));
  EXPECT_TRUE(holds(ad::matrix<float>(drawn * ad::identity<float>(37)), expected));
}

TEST(Random, TwoSeedsInOneStatementStayApartAndANewSeedCompilesNothing) {
  const ad::context where(ad::default_context().device());
  ad::vector<float> x(101, where);
  int64_t compilations = 0;
  for (const uint64_t seed : {1, 2, 3}) {
    x = ad::random_uniform<float>(101, seed) - ad::random_uniform<float>(101, 7 * seed);
    const host_matrix a = uniform<float>(101, 1, seed);
    const host_matrix b = uniform<float>(101, 1, 7 * seed);
    EXPECT_TRUE(holds(x, {101, 1, [&](int64_t i, int64_t) { return a(i) - b(i); }}));
    if (seed == 1) compilations = where.statistics().compilations;
  }
  EXPECT_EQ(where.statistics().compilations, compilations);
  x = ad::random_uniform<float>(101, 0) - ad::random_uniform<float>(101, 0);
  EXPECT_THAT(x.to_host(), testing::Each(0));
}

TEST(Random, NarrowTypesNeverRoundUpToOne) {
  const auto halves = ad::vector<ad::half>(ad::random_uniform<ad::half>(100000, 1)).to_host();
  const auto brains =
      ad::vector<ad::bfloat16>(ad::random_uniform<ad::bfloat16>(100000, 1)).to_host();
  EXPECT_EQ(max_of({halves.begin(), halves.end()}), 1 - 0x1p-11);
  EXPECT_EQ(max_of({brains.begin(), brains.end()}), 1 - 0x1p-8);
}

// Each bound is five standard errors.
TEST(Random, NormalValuesHaveTheMomentsAndTailsOfTheirDistribution) {
  constexpr int count = 1000000;
  const auto drawn = ad::vector<float>(ad::random_normal<float>(count, 5)).to_host();
  const std::vector<double> values(drawn.begin(), drawn.end());
  EXPECT_NEAR(moment(values, 1), 0, 0.005);
  EXPECT_NEAR(moment(values, 2), 1, 0.007);
  EXPECT_NEAR(moment(values, 3), 0, 0.02);
  EXPECT_NEAR(moment(values, 4), 3, 0.05);
  const auto far = std::ranges::count_if(values, [](double v) { return std::abs(v) > 3; });
  EXPECT_NEAR(static_cast<double>(far), 2700, 260);

  std::vector<double> neighbours(count - 1);
  for (int i = 0; i + 1 < count; ++i) neighbours[i] = values[i] * values[i + 1];
  EXPECT_NEAR(moment(neighbours, 1), 0, 0.005);
}

TEST(Random, ComplexValuesHaveIndependentParts) {
  using c128 = std::complex<double>;
  constexpr int count = 250000;
  std::vector<double> squares;
  std::vector<double> products;
  for (const c128 z : ad::vector<c128>(ad::random_normal<c128>(count, 5)).to_host()) {
    squares.push_back(std::norm(z));
    products.push_back(z.real() * z.imag());
  }
  EXPECT_NEAR(moment(squares, 1), 1, 0.01);
  EXPECT_NEAR(moment(products, 1), 0, 0.005);

  products.clear();
  for (const c128 z : ad::vector<c128>(ad::random_uniform<c128>(count, 5)).to_host()) {
    products.push_back(z.real() * z.imag());
  }
  EXPECT_NEAR(moment(products, 1), 0.25, 0.0023);
}

}  // namespace
}  // namespace test
