#include <bit>
#include <cmath>
#include <complex>
#include <sstream>

#include "support/host_reductions.hpp"

namespace test {
namespace {

using ad::bfloat16;
using ad::half;
using std::int32_t;
using std::uint16_t;
using std::uint8_t;
using testing::ElementsAre;
using c64 = std::complex<float>;
using c128 = std::complex<double>;

template <class T>
ad::vector<T> const& array();
template <class T>
ad::scalar<T> const& on_device();

template <class E, class T>
constexpr bool yields = std::is_same_v<typename E::value_type, T>;

/// Whether an array of `A` and a `B` meet in `T`, in either order.
template <class A, class B, class T>
constexpr bool meets =
    std::is_same_v<std::pair<typename decltype(array<A>() + std::declval<B>())::value_type,
                             typename decltype(std::declval<B>() - array<A>())::value_type>,
                   std::pair<T, T>>;
template <class A, class B, class T>
constexpr bool arrays_meet = meets<A, ad::vector<B>, T>;

static_assert(arrays_meet<bool, bool, int32_t>);
static_assert(arrays_meet<uint8_t, uint8_t, int32_t>);
static_assert(arrays_meet<bool, int64_t, int64_t> && arrays_meet<int32_t, int64_t, int64_t>);
static_assert(arrays_meet<int8_t, uint16_t, int32_t> && arrays_meet<uint8_t, uint32_t, uint32_t>);
static_assert(arrays_meet<int8_t, uint32_t, int64_t> && arrays_meet<int64_t, uint64_t, uint64_t>);
static_assert(arrays_meet<long long, int, int64_t> && arrays_meet<std::size_t, bool, uint64_t>);
static_assert(arrays_meet<int64_t, half, float> && arrays_meet<int64_t, float, float>);
static_assert(arrays_meet<half, half, float> && arrays_meet<half, bfloat16, float>);
static_assert(arrays_meet<float, double, double> && arrays_meet<bfloat16, double, double>);
static_assert(arrays_meet<float, c64, c64> && arrays_meet<int64_t, c64, c64>);
static_assert(arrays_meet<double, c64, c128> && arrays_meet<c64, c128, c128>);

static_assert(meets<float, double, float> && meets<double, int, double> && meets<half, int, float>);
static_assert(meets<int32_t, int64_t, int32_t> && meets<uint8_t, int, int32_t>);
static_assert(meets<uint32_t, int, uint32_t> && meets<bool, std::size_t, int64_t>);
static_assert(meets<int64_t, double, float> && meets<bool, double, float>);
static_assert(meets<float, c128, c64> && meets<double, c64, c128> && meets<c64, double, c64>);
static_assert(meets<float, ad::scalar<double>, float> && meets<float, ad::scalar<c128>, c64>);
static_assert(meets<int32_t, ad::scalar<int64_t>, int64_t>);
static_assert(yields<decltype(on_device<float>() * on_device<double>()), double>);

static_assert(yields<decltype(array<half>() < 1), bool>);
static_assert(yields<decltype(exp(array<int64_t>())), float>);
static_assert(yields<decltype(abs(array<c128>())), double>);
static_assert(yields<decltype(sum(array<bool>())), int64_t>);
static_assert(yields<decltype(sum(array<int32_t>())), int64_t>);
static_assert(yields<decltype(sum(array<half>())), float>);
static_assert(yields<decltype(mean(array<uint8_t>())), float>);
static_assert(yields<decltype(norm(array<c64>())), float>);
static_assert(yields<decltype(argmax(array<double>())), int64_t>);
static_assert(yields<decltype(any_of(array<float>())), bool>);

template <class T>
double as_double(T value) {
  if constexpr (std::is_same_v<T, c64> || std::is_same_v<T, c128>) {
    return value.imag() == 0 ? value.real() : -12345;
  } else {
    return static_cast<double>(value);
  }
}

/// A floating value is truncated and saturated on its way to an integer, and NaN gives 0.
template <class T>
T converted(double value) {
  if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
    using limits = std::numeric_limits<T>;
    if (value >= static_cast<double>(limits::max())) return limits::max();
    if (value <= static_cast<double>(limits::min())) return limits::min();
    return std::isnan(value) ? 0 : static_cast<T>(value);
  } else {
    return static_cast<T>(value);
  }
}

template <class T>
host_matrix column_of(std::vector<T> const& values) {
  return {std::ssize(values), 1, [&](int64_t i, int64_t) { return as_double<T>(values[i]); }};
}

template <class T>
std::vector<T> converted(host_matrix const& column) {
  std::vector<T> values(column.rows());
  for (int64_t i = 0; i < column.rows(); ++i) values[i] = converted<T>(column(i));
  return values;
}

/// Stores awkward values as `From`, and casts them to each of `To` in one kernel.
template <class From, class... To>
void expect_casts(ad::context const& where) {
  SCOPED_TRACE(testing::Message() << "from type " << static_cast<int>(ad::detail::type_of<From>));
  constexpr std::array awkward{0.0,   1.0, -1.0, 2.75, -2.75, 0.5,       255.0,       256.0, 2049.0,
                               7.0e4, 3e9, -3e9, 1e30, -1e30, -HUGE_VAL, double{NAN}, 100.0};
  const std::vector<From> values =
      converted<From>({52, 1, [&](int64_t i, int64_t) { return awkward.at(i % awkward.size()); }});
  const ad::vector<From> source(values, where);
  const host_matrix stored = column_of(values);
  EXPECT_TRUE(same(column_of(source.to_host()), stored));

  std::tuple targets{ad::vector<To>(52, where)...};
  ad::fuse(assign(std::get<ad::vector<To>>(targets), ad::cast<To>(source))...);
  const auto check = [&]<class T>(ad::vector<T> const& target) {
    std::vector<T> expected = converted<T>(stored);
    // Between integers, the low bits are kept.
    if constexpr (std::is_integral_v<From> && std::is_integral_v<T>)
      expected.assign(values.begin(), values.end());
    EXPECT_TRUE(same(column_of(target.to_host()), column_of(expected)))
        << "to type " << static_cast<int>(ad::detail::type_of<T>);
  };
  (check(std::get<ad::vector<To>>(targets)), ...);
}

template <class... From>
void expect_casts_to_all(ad::context const& where) {
  (expect_casts<From, bool, uint8_t, int32_t, int64_t, half, bfloat16, float, double, c64, c128,
                int8_t, int16_t, uint16_t, uint32_t, uint64_t>(where),
   ...);
}

TEST(Types, EachIsStoredAndCastToEveryOther) {
  for (ad::context const& where : both_contexts()) {
    expect_casts_to_all<bool, uint8_t, int32_t, int64_t, half, bfloat16, float, double>(where);
    expect_casts_to_all<int8_t, int16_t, uint16_t, uint32_t, uint64_t>(where);
    expect_casts<c64, c64, c128>(where);
    expect_casts<c128, c64, c128>(where);
  }
}

TEST(Types, LongLongAndSizeTAreElements) {
  const ad::vector<long long> x(std::vector<long long>{-3, 1LL << 40});
  ad::vector<std::size_t> places{1, 0};
  EXPECT_EQ(ad::vector<long long>(take_rows(x, places) + 1).to_host(),
            (std::vector<long long>{(1LL << 40) + 1, -2}));
  places = places - 1U;
  EXPECT_EQ(places.to_host(), (std::vector<std::size_t>{0, SIZE_MAX}));
  EXPECT_EQ(max(places / 2).get(), SIZE_MAX / 2);
  EXPECT_THROW(places = places + -1, ad::numerical_error);
}

template <class T>
uint16_t bits_of(float value) {
  return std::bit_cast<uint16_t>(T(value));
}

TEST(HalfTypes, HaveTheKnownBitPatterns) {
  const std::vector<std::pair<float, uint16_t>> halves{
      {1, 0x3c00},        {-2, 0xc000},          {-0.0F, 0x8000},      {0.1F, 0x2e66},
      {2049, 0x6800},     {2051, 0x6802},        {65504, 0x7bff},      {65519.99F, 0x7bff},
      {65520, 0x7c00},    {-INFINITY, 0xfc00},   {0x1p-14F, 0x0400},   {0x1p-24F, 0x0001},
      {0x1p-25F, 0x0000}, {0x1.01p-25F, 0x0001}, {0x1.8p-24F, 0x0002}, {0x1.ffcp-15F, 0x0400}};
  for (auto const& [value, bits] : halves) EXPECT_EQ(bits_of<half>(value), bits) << value;
  const std::vector<std::pair<float, uint16_t>> brains{
      {1, 0x3f80},         {-0.0F, 0x8000},       {0.1F, 0x3dcd},        {257, 0x4380},
      {259, 0x4382},       {0x1.fep127F, 0x7f7f}, {0x1.ffp127F, 0x7f80}, {0x1p-133F, 0x0001},
      {0x1p-134F, 0x0000}, {-INFINITY, 0xff80}};
  for (auto const& [value, bits] : brains) EXPECT_EQ(bits_of<bfloat16>(value), bits) << value;

  EXPECT_EQ(float{std::bit_cast<half>(uint16_t{0x03ff})}, 0x1.ff8p-15F);
  EXPECT_EQ(float{std::bit_cast<bfloat16>(uint16_t{0xc2f7})}, -123.5F);
  // Truncating the first would make an infinity, and rounding the second a zero.
  for (const std::uint32_t nan : {0x7f800001U, 0xffffffffU}) {
    EXPECT_TRUE(std::isnan(float{half(std::bit_cast<float>(nan))}));
    EXPECT_TRUE(std::isnan(float{bfloat16(std::bit_cast<float>(nan))}));
  }
}

/// Every value of `T` is read, and written along with each tie and the floats on both sides of it.
template <class T>
void expect_device_as_host(ad::context const& where) {
  std::vector<T> all;
  std::vector<float> hard{std::bit_cast<float>(0x7f800001U), std::bit_cast<float>(0xffffffffU),
                          65520, 3.4e38F};
  for (int bits = 0; bits < 0x10000; ++bits) {
    const float value = all.emplace_back(std::bit_cast<T>(static_cast<uint16_t>(bits)));
    const float next = std::bit_cast<T>(static_cast<uint16_t>(bits + 1));
    const float tie = value + (next - value) / 2;
    hard.insert(hard.end(), {value, tie, std::nextafter(tie, value), std::nextafter(tie, next)});
    if (bits % 0x8000 > 0x7bff || std::isnan(value)) continue;
    ASSERT_EQ(bits_of<T>(value), bits);
    if (std::isfinite(next)) {
      ASSERT_EQ(bits_of<T>(tie), bits + bits % 2);
    }
  }
  EXPECT_TRUE(holds(ad::vector<float>(ad::vector<T>(all, where)), column_of(all)));
  EXPECT_TRUE(holds(ad::vector<T>(ad::vector<float>(hard, where)),
                    column_of(std::vector<T>(hard.begin(), hard.end()))));
}

TEST(HalfTypes, RoundAlikeOnTheHostAndTheDevice) {
  for (ad::context const& where : both_contexts()) {
    expect_device_as_host<half>(where);
    expect_device_as_host<bfloat16>(where);
  }
}

TEST(HalfTypes, ComputeAndAccumulateInFloat) {
  const ad::vector<half> large{60000.F, 60000.F, 1.F};
  EXPECT_THAT(ad::vector<half>((large + large) / 4).to_host(), ElementsAre(30000, 30000, 0.5F));
  EXPECT_EQ(sum(large).get(), 120001);

  // These sums pass 2048, beyond which neither type holds every integer.
  const host_matrix a(36, 700, [](int64_t i, int64_t j) { return 1 + (i + j) % 4; });
  const host_matrix b(700, 20, [](int64_t i, int64_t j) { return 1 + i * j % 3; });
  for (ad::context const& where : both_contexts()) {
    const auto on_a = a.as_matrix<half>(where);
    const auto on_b = b.as_matrix<bfloat16>(where);
    const host_matrix sums = product(a, b);
    EXPECT_TRUE(holds(ad::matrix<float>(on_a * on_b), sums));
    EXPECT_TRUE(
        holds(ad::vector<half>(on_a * on_b.col(1)),
              {36, 1, [&](int64_t i, int64_t) { return half(static_cast<float>(sums(i, 1))); }}));
  }
}

TEST(Types, IntegersKeepAll64Bits) {
  const ad::vector<int64_t> x{(int64_t{1} << 60) + 1, -7};
  EXPECT_THAT(ad::vector<int64_t>(x / 2 + x).to_host(),
              ElementsAre((int64_t{3} << 59) + 1, int64_t{-10}));
}

template <class T>
void expect_wrapping() {
  using limits = std::numeric_limits<T>;
  const T root = T{3} << (limits::digits / 2 - 1);  // Its square is negative.
  const ad::vector<T> most(std::vector<T>(19, limits::max()));
  const ad::vector<T> least(std::vector<T>(19, limits::min()));
  const ad::vector<T> roots(std::vector<T>(19, root));
  // A compiler that may assume no overflow would take each of these for false.
  const ad::vector<bool> wrapped = most + T{1} < most && least - T{1} > least && -least == least &&
                                   abs(least) < T{0} && roots * root < T{0};
  EXPECT_THAT(wrapped.to_host(), testing::Each(true));
}

TEST(Types, IntegersWrapAround) {
  expect_wrapping<std::int32_t>();
  expect_wrapping<int64_t>();
}

TEST(Types, HostScalarsSaturateAsDeviceValuesDoAndAreNeverCutDown) {
  ad::vector<std::uint8_t> bytes(1);
  ad::vector<std::int32_t> words(1);
  const auto stored = [](auto& in, double value) { return (in = value).at(0); };
  EXPECT_EQ(stored(bytes, 300), 255);
  EXPECT_EQ(stored(bytes, -1), 0);
  EXPECT_EQ(stored(words, -2.9), -2);
  EXPECT_EQ(stored(words, 1e20), INT32_MAX);
  EXPECT_EQ(stored(words, -1e20), INT32_MIN);
  EXPECT_EQ(stored(words, NAN), 0);
  EXPECT_THROW(static_cast<void>(words < 3'000'000'000), ad::numerical_error);
  EXPECT_TRUE(all_of(ad::cast<std::int64_t>(words) < 3'000'000'000).get());
}

TEST(Types, ADeviceScalarFillsAConstantAndAScalarExpressionPrints) {
  const ad::scalar<float> s = 2.5F;
  std::ostringstream text;
  text << sum(ad::constant<std::int32_t>(2, 3, s)) << ' ' << sum(ad::constant<float>(3, -s));
  EXPECT_EQ(text.str(), "12 -7.5");
}

TEST(Types, MasksTravelAsVectorsOfBool) {
  const std::vector<bool> pattern{true, false, false, true, true, false};
  ad::matrix<bool> mask(2, 3, pattern, ad::layout::row_major);
  EXPECT_EQ(mask.to_host(), pattern);
  mask = !mask;
  mask.col(2).copy_from(std::vector<bool>{false, false});
  EXPECT_THAT(mask.to_host(), ElementsAre(false, true, false, false, false, false));
  EXPECT_TRUE(mask.at(0, 1));
  EXPECT_THROW(mask.copy_from(std::vector<bool>(5)), ad::shape_error);
}

TEST(Types, PrintAsNumbers) {
  const auto printed = [](auto const& a) { return (std::ostringstream() << a).str(); };
  EXPECT_EQ(printed(ad::vector<uint8_t>{65, 255}), "[65, 255]");
  EXPECT_EQ(printed(ad::vector<bool>{true, false}), "[1, 0]");
  EXPECT_EQ(printed(ad::vector<int64_t>{-1, int64_t{1} << 40}), "[-1, 1099511627776]");
  EXPECT_EQ(printed(ad::vector<half>{1.5F, -2.F}), "[1.5, -2]");
  EXPECT_EQ(printed(ad::vector<bfloat16>{0.25F}), "[0.25]");
  EXPECT_EQ(printed(ad::vector<c64>{c64(1, -2)}), "[(1,-2)]");
  EXPECT_EQ(printed(adjoint(ad::matrix<c128>{{c128(1, -2)}})), "[[(1,2)]]");
  EXPECT_EQ(printed(ad::scalar<int32_t>(7)), "7");
}

}  // namespace
}  // namespace test
